export { assemblePackage, type BuildResult } from './assemble-package';
export { buildPackage } from './build-package';
export type { BuildRequest, NestedModules, RemoteSources } from './build-request';
export { localPolicy } from './local-policy';
export { type Patch, type Patched, type PatchInput, patchOne } from './patch-one';
export { type BuildPlan, planBuild } from './plan-build';
export { canonicalJson, rulesHash } from './rules-hash';
export { upstreamModules } from './upstream-modules';
export { BuildBudget } from './vendoring/build-limits';
