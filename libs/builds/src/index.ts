export type { BuildState } from './build-state';
export { Builds } from './builds';
export { FINISHED_CHANNEL } from './finish-signals';
export { consumeBuildQueue } from './queue';
