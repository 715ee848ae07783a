// What the API needs to ask for builds. worker.ts exports what runs them.
export { Builds } from './asking/builds';
export type { BuildState } from './build-state';
export { advanceReport, entriesOf, type ImpactEntry } from './impact/advance-report';
