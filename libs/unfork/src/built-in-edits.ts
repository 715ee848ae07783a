import { posix } from 'node:path';
import { builtInRules, providerSchemas } from '@forkless/catalog';
import {
  type PackageFiles,
  type ParsedFiles,
  patchPackage,
  type RuleDefinition,
  type RuleEdit,
  type RuleUse,
} from '@forkless/engine';
import { editsInCommon } from '@forkless/engine/unfork';

/** A built-in rule that makes some of a derived rule's edits. */
export interface BuiltInMatch {
  readonly rule: string;
  readonly params: Readonly<Record<string, unknown>>;
  /** Their numbers, from 1. */
  readonly edits: readonly number[];
  /** How many changes it makes that the fork does not have. */
  readonly other_changes: number;
}

type Params = Record<string, unknown>;

/** For the built-in rules that take parameters, those with which one could make an edit. */
function paramsFor({ match, set, list_add: added, add_nested: nested }: RuleEdit): Record<string, Params> {
  const types = [match.resource];
  if (added?.path === 'lifecycle.ignore_changes')
    return { lifecycle_ignore_changes: { types, paths: added.values } };
  if (set?.path === 'lifecycle.create_before_destroy')
    return { lifecycle_create_before_destroy: { types, value: set.value } };
  const provider = /^required_providers\.([\w-]+)/.exec(set?.path ?? '')?.[1];
  if (provider) return { provider_relax_version: { providers: [provider] } };
  const code = set?.path.startsWith('timeouts.')
    ? `${set.path} = ${set.value}`
    : nested?.hcl.startsWith('timeouts') && nested.hcl;
  const timeouts = [...(code || '').matchAll(/(create|update|delete) += "(\w+)"/g)].map(
    ([, name = '', time]) => [name, time] as const,
  );
  return timeouts.length > 0 ? { resource_set_timeouts: { types, ...Object.fromEntries(timeouts) } } : {};
}

function candidatesFor(definition: RuleDefinition): { use: RuleUse; edits: number[] }[] {
  const guessed = definition.edits.flatMap((edit) => Object.entries(paramsFor(edit)));
  const distinct = [...new Map(guessed.map((guess) => [JSON.stringify(guess), guess])).values()];
  const uses = [...builtInRules().values()].flatMap((builtIn) => [
    { definition: builtIn },
    ...distinct.filter(([id]) => id === builtIn.id).map(([, params]) => ({ definition: builtIn, params })),
  ]);
  const likelyEdits = editsInCommon({ definition });
  return uses.map((use) => ({ use, edits: likelyEdits(use) })).filter(({ edits }) => edits.length > 0);
}

/** It makes all of the other's edits and more, with no more changes besides. */
const outdoes = (a: BuiltInMatch, b: BuiltInMatch): boolean =>
  a.edits.length > b.edits.length &&
  a.other_changes <= b.other_changes &&
  b.edits.every((edit) => a.edits.includes(edit));

/** The directories that derived edits are about. One that changes a call needs the called module too, so it gets all. */
function filesFor(edits: readonly RuleEdit[], files: PackageFiles): PackageFiles {
  const dirs = edits.flatMap(({ match }) => (match.module ? [undefined] : match.dir));
  return dirs.includes(undefined)
    ? files
    : new Map([...files].filter(([path]) => dirs.includes(posix.dirname(path))));
}

/** Tries each likely rule on the upstream, and sees which of the edits are then satisfied. */
export function builtInMatches(
  definition: RuleDefinition,
  upstream: PackageFiles,
  fork: PackageFiles,
  parsed: ParsedFiles,
): BuiltInMatch[] {
  const run = (files: PackageFiles, rule: RuleUse) =>
    patchPackage({ files, rules: [rule], schemas: providerSchemas(), parsed });
  const matches = candidatesFor(definition).flatMap(({ use, edits: likely }) => {
    const tried = { ...definition, edits: likely.flatMap((number) => definition.edits[number - 1] ?? []) };
    const patched = run(filesFor(tried.edits, upstream), use);
    if (patched.rules[0]?.outcome !== 'enforced') return [];
    const results = run(patched.files, { definition: tried }).rules.flatMap(({ edits }) => edits);
    const edits = likely.filter((_, i) => results[i]?.changes === 0 && !results[i].failed);
    if (edits.length === 0) return [];
    const others = run(fork, use).rules.flatMap(({ changes }) => changes);
    return { rule: use.definition.id, params: use.params ?? {}, edits, other_changes: others.length };
  });
  return matches.filter((match) => !matches.some((other) => outdoes(other, match)));
}
