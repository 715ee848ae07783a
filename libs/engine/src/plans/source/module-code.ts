import type { Code } from '../../controls/code/code';
import type { ArgumentScope } from '../../controls/compile/scope';
import type { ModuleView } from '../../controls/module-view';

export interface ModuleCode {
  /** The block at an address such as `aws_vpc.this`, `var.name` or `output.id`. */
  scope(address: string): ArgumentScope | undefined;
  local(address: string): Code | undefined;
  outputs(): readonly string[];
  readonly source?: { readonly dir: string; readonly view: ModuleView };
  /** Why it is the plan's `configuration`, and not the source. */
  readonly lack?: 'was not found' | 'cannot be parsed' | 'has changed since the plan' | undefined;
}
