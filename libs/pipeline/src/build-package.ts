import { assemblePackage, type BuildResult } from './assemble-package';
import type { BuildRequest } from './build-request';
import { patchOne } from './patch-one';
import { planBuild } from './plan-build';

/** Patches a package and the modules that it calls. What is not an outcome of a rule is thrown as a Refusal. */
export async function buildPackage(request: BuildRequest): Promise<BuildResult> {
  return assemblePackage(await planBuild(request, patchOne));
}
