export { type JobData, MAX_PRIORITY, type Postponement } from './job-kinds';
export { Jobs } from './jobs';
