import { type ControlDefinition, controlResourceTypes, type Remedy } from '@forkless/engine';
import type { FixEffect } from '@forkless/model';
import { sortedSet } from '../library';

export type Undo = Pick<FixEffect, 'resource' | 'effect'>;

const overlap = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

function pathsOf({
  set,
  set_block: block,
  list_add,
  list_remove,
  add_statement,
}: Remedy['edits'][number]): string[] {
  if (block) return Object.keys(block.values).map((name) => `${block.path}.${name}`);
  return [(set ?? list_add ?? list_remove ?? add_statement)?.path ?? []].flat();
}

/** The types of resource that taking a remedy back deletes or replaces, from its definition alone. */
export function undoOf(control: ControlDefinition, { edits, irreversible }: Remedy): Undo[] {
  const added = edits.flatMap(
    ({ add_block: block }) => /resource\s+"?(\w+)/.exec(block?.hcl ?? '')?.[1] ?? [],
  );
  const replaced = edits.flatMap((edit) =>
    [edit.match?.resource ?? controlResourceTypes(control)]
      .flat()
      .filter((type) =>
        pathsOf(edit).some(
          (path) => irreversible || control.replaces?.[type]?.some((other) => overlap(path, other)),
        ),
      ),
  );
  return [
    ...sortedSet(added).map((resource) => ({ resource, effect: 'deletes' as const })),
    ...sortedSet(replaced).map((resource) => ({ resource, effect: 'replaces' as const })),
  ];
}
