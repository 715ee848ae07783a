import type { ModuleAddress } from '../modules/address';
import type { ResolvedPolicy } from '../policy/resolved-policy';

/** What the API asks a worker to build. */
export interface BuildSpec {
  readonly module: ModuleAddress;
  /** One exact release, without a leading `v`. */
  readonly version: string;
  /** Null for the public preview. */
  readonly organization: { readonly id: string; readonly slug: string } | null;
  /** Such as `soc2.forkless.localhost`. */
  readonly host: string;
  /** A failed control links to `<controlsUrl>/<id>`. */
  readonly controlsUrl: string;
  readonly policy: ResolvedPolicy;
}
