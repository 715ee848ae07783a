import { type ControlDefinition, controlResourceTypes } from './control-definition';
import type { RemedyEdit } from './remedy-definition';

export interface RemedyWrite {
  /** The edit's place in the remedy. */
  readonly index: number;
  readonly type: string;
  readonly path: string;
}

type PathsByType = ControlDefinition['replaces'];

export const editedTypes = (control: ControlDefinition, { match }: RemedyEdit): string[] =>
  match ? [match.resource].flat() : controlResourceTypes(control);

export function editedPaths({
  set,
  set_block: block,
  list_add,
  list_remove,
  add_statement,
}: RemedyEdit): string[] {
  if (block) return Object.keys({ ...block.key, ...block.values }).map((name) => `${block.path}.${name}`);
  return [(set ?? list_add ?? list_remove ?? add_statement)?.path ?? []].flat();
}

/** Every argument that a control's remedy can write. */
export const remedyWrites = (control: ControlDefinition): RemedyWrite[] =>
  (control.remedy?.edits ?? []).flatMap((edit, index) =>
    editedTypes(control, edit).flatMap((type) => editedPaths(edit).map((path) => ({ index, type, path }))),
  );

/** A listed block covers all that is in it. */
export const isListedIn = (lists: PathsByType, { type, path }: RemedyWrite): boolean =>
  Object.entries(lists ?? {}).some(
    ([listed, paths]) => listed === type && paths.some((outer) => `${path}.`.startsWith(`${outer}.`)),
  );

export const isNewOnly = ({ replaces, remedy }: ControlDefinition, write: RemedyWrite): boolean =>
  isListedIn(replaces, write) || isListedIn(remedy?.new_only, write);
