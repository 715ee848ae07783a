export { ANALYSES_AT_ONCE, AnalysisRunner, sweepAnalyses } from './analyses/analysis-runner';
export { Heartbeat } from './heartbeat';
export { runImpactJob, sweepImpactReports } from './impact/impact-job';
export { BuildRunner } from './running/build-runner';
export { sweepBuilds } from './running/sweep-builds';
export { StepThreads } from './threads/step-threads';
