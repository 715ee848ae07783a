export { type CountsByControl, noCounts, sumOf } from './counts';
export type { Finding } from './findings';
export { EvidenceLimitError } from './limits';
export { recordRun } from './record-run';
export { expireEvidence, removeWorkspace } from './remove';
export { runsInOrder, verdictsOf, type WorkspaceKey } from './runs';
export { type ControlTotal, currentTotals, SHARE, type Totals, totalsIn, totalsOfOne } from './totals';
export { normalized, type Verdicts, verdictsOn, worsened } from './verdicts';
