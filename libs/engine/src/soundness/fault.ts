import type { ProviderSchemas } from '../model/provider-schemas';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';

/** Something that `validate` would refuse. */
export interface Fault {
  /** The address or argument at the root of it, by which the rule to blame is found. */
  readonly subject: string;
  /** Cause and cure. */
  readonly why: string;
  /** Another version of the provider or the client may accept it. */
  readonly isDoubtful?: boolean;
}

export interface Surroundings {
  readonly module: ModuleDir;
  readonly schemas: ProviderSchemas;
  /** The module in this package that a `module` block calls. */
  calledBy(call: DeclaredBlock): ModuleDir | undefined;
}
