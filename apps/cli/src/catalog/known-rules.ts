import { builtInRules, findBuiltInRule } from '@forkless/catalog';
import type { RuleDefinition } from '@forkless/engine';
import { unknownName } from '@forkless/policy';
import { CliError } from '../errors';

export const unknownId = (kind: string, id: string, known: Iterable<string>): CliError =>
  new CliError(unknownName(kind, id, known));

/** By id or alias. The caller's own rule wins over a built-in one. */
export function findRule(id: string, own: readonly RuleDefinition[] = []): RuleDefinition {
  const rule =
    own.find((candidate) => [candidate.id, ...(candidate.aliases ?? [])].includes(id)) ?? findBuiltInRule(id);
  if (rule) return rule;
  throw unknownId('rule', id, [...own.map((candidate) => candidate.id), ...builtInRules().keys()]);
}
