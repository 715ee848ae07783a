import type { BuildContext, BuildRequest } from './build-request';
import type { Patch } from './patch-one';
import { patchGraph } from './vendoring/package-graph';
import type { PackageNode } from './vendoring/package-node';

/** Plain data, so that a worker can hand it to a thread. */
export interface BuildPlan {
  readonly context: BuildContext;
  readonly root: PackageNode;
}

/** The half of a build that waits for upstreams. All its heavy work goes through `patch`. */
export async function planBuild(request: BuildRequest, patch: Patch): Promise<BuildPlan> {
  const { source, modules, ...context } = request;
  return { context, root: await patchGraph(request, patch) };
}
