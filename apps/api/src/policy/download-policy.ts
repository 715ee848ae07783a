import type { ResolvedPolicy } from '@forkless/model';
import {
  type CallerParameters,
  callerRequest,
  type OrganizationPolicy,
  resolvePolicy,
} from '@forkless/policy';

/** What a source line asks for. */
interface Asked {
  /** The host's label. */
  readonly label: string;
  /** `namespace/name/provider` in lower case. */
  readonly module: string;
  readonly version: string;
  readonly parameters: CallerParameters;
  /** The caller's. */
  readonly teams: readonly string[];
}

/** What a source line receives, or its refusal. A download asks here, and so does all that foretells one. */
export function downloadPolicy(
  organization: OrganizationPolicy,
  { label, module, version, parameters, teams }: Asked,
  now = new Date(),
): ResolvedPolicy {
  const request = { ...callerRequest(module, version, parameters), teams };
  return resolvePolicy({ organization, label, request, now, purpose: 'download' });
}
