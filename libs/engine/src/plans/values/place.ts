import type { SchemaNode } from '../../model/provider-schemas';
import type { Value } from './value';

/** One value of a plan, with what its code and its schema say. */
export interface Place {
  readonly known: unknown;
  /** Its part of `after_unknown`. */
  readonly unknown: unknown;
  readonly written: () => Value;
  readonly node: SchemaNode | undefined;
}
