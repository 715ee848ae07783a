import type { CheckResult } from './check-results';
import type { Pair } from './pairs';
import { type PlanJson, type Resource, resourcesOf, rootExpressions } from './plan-json';
import type { Finding } from './trivy-findings';

/** What the two say of one resource, on one question. */
export interface Verdicts {
  /** The first of the pair's. */
  readonly control: string;
  readonly resource: Resource;
  readonly plan: PlanJson;
  /** All of the plan's. */
  readonly resources: readonly Resource[];
  readonly ours: CheckResult['status'];
  readonly trivy: 'pass' | 'fail';
}

const WORST_FIRST = ['fail', 'unknown', 'pass'] as const;

/** Trivy reports a bucket's fault on the companion that holds the setting, where it has linked one. */
function bucketOf(companion: Resource, resources: readonly Resource[], plan: PlanJson): Resource | undefined {
  const written = rootExpressions(plan, companion.address)['bucket'] as { references?: string[] } | undefined;
  const name = companion.at('bucket');
  return resources.find(
    (bucket) =>
      bucket.type === 'aws_s3_bucket' &&
      (typeof name === 'string'
        ? bucket.at('bucket') === name
        : written?.references?.includes(bucket.address)),
  );
}

/** Throws if a finding has no resource, or `check` has no verdict: either would else count as a pass. */
export function verdictsOf(
  plan: PlanJson,
  pairs: readonly Pair[],
  results: readonly CheckResult[],
  findings: readonly Finding[],
): Verdicts[] {
  const resources = resourcesOf(plan);
  const statuses = new Map(results.map(({ control, address, status }) => [`${control} ${address}`, status]));
  return pairs.flatMap(({ controls, checks, message, types }) => {
    const failed = findings
      .filter((finding) => checks.includes(finding.check) && finding.message.includes(message))
      .map(({ check, address }) => {
        const named = resources.find((resource) => resource.address === address);
        const isCompanion = named?.type.startsWith('aws_s3_bucket_') && !types.includes(named.type);
        const resource = named && isCompanion ? bucketOf(named, resources, plan) : named;
        if (!resource) throw new Error(`Trivy's ${check} on ${address ?? 'some block'} fits no resource.`);
        return resource;
      });
    return resources
      .filter(({ type }) => types.includes(type))
      .map((resource): Verdicts => {
        const said = controls.map((control) => statuses.get(`${control} ${resource.address}`));
        const ours = said.includes(undefined)
          ? undefined
          : WORST_FIRST.find((status) => said.includes(status));
        if (!ours) throw new Error(`check has no verdict of ${controls.join(', ')} on ${resource.address}.`);
        const trivy = failed.includes(resource) ? 'fail' : 'pass';
        return { control: controls[0] ?? '', resource, plan, resources, ours, trivy };
      });
  });
}
