import type { ProviderSchemas } from '../model/provider-schemas';
import type { DeclaredBlock } from '../module/declared-block';
import { argumentCode, hasPath } from '../operations/read-path';
import { schemaHas } from '../operations/schema-check';
import type { CompiledEdit, Tests } from '../rules/compile-rule';
import type { BlockFacts } from '../rules/placeholders';

export function factsOf(target: DeclaredBlock): BlockFacts {
  const { type, name, address } = target;
  const key = hasPath(target, ['count'])
    ? '[count.index]'
    : hasPath(target, ['for_each'])
      ? '[each.key]'
      : '';
  return { type, name, address, instance: address + key, arg: (path) => argumentCode(target, path) };
}

export function passesGuards(
  { when, unless }: Pick<CompiledEdit, 'when' | 'unless'>,
  target: DeclaredBlock,
  schemas: ProviderSchemas,
): boolean {
  const answers = (tests: Tests): boolean[] => [
    ...tests.has.map((path) => hasPath(target, path)),
    ...tests.schemaHas.map((path) => schemaHas(target, path, schemas)),
  ];
  return !answers(when).includes(false) && !answers(unless).includes(true);
}
