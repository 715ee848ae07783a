import { RuleFileError } from '@forkless/catalog';
import { findRule, findTarget, type OrganizationPolicy } from '@forkless/policy';
import { invalidFields } from '../core';
import type { Definition, OwnKind } from './own-kinds';

type Issue = RuleFileError['issues'][number];

export type Reading<Own> =
  { readonly definition: Own; readonly errors: [] } | { readonly definition: null; readonly errors: Issue[] };

/** Reads YAML or JSON as one of the organization's rules or controls. `id` stands in where the text has none. */
export const readDefinition = <Own extends Definition>(
  kind: OwnKind<Own>,
  organization: OrganizationPolicy,
  text: string,
  id?: string,
): Reading<Own> => admitDefinition(kind, organization, parseText(kind, text, id), text, id);

/** The slow half of `readDefinition`, which needs no policy and so no transaction. */
export function parseText<Own extends Definition>(
  kind: OwnKind<Own>,
  text: string,
  id?: string,
): Reading<Own> {
  try {
    return { definition: kind.parse(text, id && `${id}.yaml`), errors: [] };
  } catch (error) {
    if (!(error instanceof RuleFileError)) throw error;
    return { definition: null, errors: [...error.issues] };
  }
}

/** The other half: whether the organization may have it under its id. */
export function admitDefinition<Own extends Definition>(
  kind: OwnKind<Own>,
  organization: OrganizationPolicy,
  parsed: Reading<Own>,
  text: string,
  id?: string,
): Reading<Own> {
  const { definition } = parsed;
  if (!definition) return parsed;
  const faults = {
    id: idFault(kind, organization, definition.id, id),
    aliases: 'aliases' in definition && 'Only built-in rules have aliases. Remove them.',
  };
  const errors = Object.entries(faults).flatMap(([field, message]) =>
    message ? { line: lineOf(text, field), column: 1, field, message } : [],
  );
  return errors.length > 0 ? { definition: null, errors } : parsed;
}

/** Throws a 400. Lines are named only for YAML, which is text that the caller wrote. */
export function requireDefinition<Own>({ definition, errors }: Reading<Own>, yamlField?: string): Own {
  if (definition) return definition;
  throw invalidFields(
    errors.map(({ line, field, message }) => ({
      field: field || (yamlField ?? 'body'),
      message: yamlField ? `${message} (line ${line})` : message,
    })),
  );
}

/** `disable`, waivers and outcomes name rules and controls alike by their id. */
function idFault(kind: OwnKind<Definition>, organization: OrganizationPolicy, id: string, wantedId = id) {
  const { library } = organization;
  if (id !== wantedId)
    return `The ${kind.noun} calls itself '${id}', but is to be saved as '${wantedId}'. Make them agree.`;
  if (kind.heldIn(library).has(id)) return undefined;
  if (
    findRule(library, id)?.definedBy === 'built-in' ||
    (library.controls.has(id) && !library.ownControls?.has(id))
  )
    return `A built-in rule or control has the id '${id}'. Choose another.`;
  const holder = findTarget(organization, id)?.kind ?? kind.noun;
  return holder !== kind.noun && `A ${holder} of your organization has the id '${id}'. Choose another.`;
}

const lineOf = (text: string, key: string): number =>
  Math.max(
    text.split('\n').findIndex((line) => line.startsWith(`${key}:`)),
    0,
  ) + 1;
