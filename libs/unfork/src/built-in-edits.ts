import { posix } from 'node:path';
import { builtInRules, providerSchemas } from '@forkless/catalog';
import {
  type PackageFiles,
  patchPackage,
  type RuleDefinition,
  type RuleEdit,
  type RuleUse,
} from '@forkless/engine';
import { mayShareWork } from '@forkless/engine/unfork';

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
  const timeouts = [...(code || '').matchAll(/(create|update|delete) += "(\w+)"/g)].map(([, name, time]) => [
    name,
    time,
  ]);
  return timeouts.length > 0 ? { resource_set_timeouts: { types, ...Object.fromEntries(timeouts) } } : {};
}

function candidatesFor(definition: RuleDefinition): RuleUse[] {
  const guessed = definition.edits.flatMap((edit) => Object.entries(paramsFor(edit)));
  const distinct = [...new Map(guessed.map((guess) => [JSON.stringify(guess), guess])).values()];
  const uses = [...builtInRules().values()].flatMap((builtIn) => [
    { definition: builtIn },
    ...distinct.filter(([id]) => id === builtIn.id).map(([, params]) => ({ definition: builtIn, params })),
  ]);
  return uses.filter(mayShareWork({ definition }));
}

/** Tries each likely rule on the upstream, and sees which of the edits are then satisfied. */
export function builtInMatches(
  definition: RuleDefinition,
  upstream: PackageFiles,
  fork: PackageFiles,
): BuiltInMatch[] {
  const run = (files: PackageFiles, rule: RuleUse) =>
    patchPackage({ files, rules: [rule], schemas: providerSchemas() });
  const dirs = new Set(definition.edits.flatMap(({ match }) => match.dir ?? []));
  const edited = new Map([...upstream].filter(([path]) => dirs.has(posix.dirname(path))));
  const idleIn = (files: PackageFiles): number[] =>
    run(files, { definition }).rules.flatMap(({ edits }) =>
      edits.filter(({ changes, failed }) => changes === 0 && !failed).map(({ edit }) => edit),
    );
  return candidatesFor(definition).flatMap((use) => {
    const patched = run(edited, use);
    if (patched.rules[0]?.outcome !== 'enforced') return [];
    const edits = idleIn(patched.files).filter(
      (number) => definition.edits[number - 1]?.match.file === undefined,
    );
    if (edits.length === 0) return [];
    const others = run(fork, use).rules.flatMap(({ changes }) => changes);
    return { rule: use.definition.id, params: use.params ?? {}, edits, other_changes: others.length };
  });
}
