// What the API needs to ask for builds. worker.ts exports what runs them.
export { Analyses, type AnalysisState } from './analyses/analyses';
export { Builds } from './asking/builds';
export type { BuildState } from './build-state';
export { advanceReport } from './impact/advance-report';
export { diffEntry, entriesOf, type ImpactEntry } from './impact/impact-entry';
