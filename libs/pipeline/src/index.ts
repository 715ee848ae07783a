export { assemblePackage, type BuildResult } from './assemble-package';
export { type BuildPlan, buildPackage, planBuild } from './build-package';
export type { BuildRequest, NestedModules } from './build-request';
export { localPolicy } from './local-policy';
export { type Patched, type PatchInput, patchOne } from './patch-one';
export { canonicalJson, rulesHash } from './rules-hash';
export { upstreamModules } from './upstream-modules';
