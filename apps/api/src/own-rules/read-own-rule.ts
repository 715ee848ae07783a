import { parseRuleFile, RuleFileError } from '@forkless/catalog';
import type { RuleDefinition } from '@forkless/engine';
import { findRule, type Library } from '@forkless/policy';
import { invalidFields } from '../core';

type Issue = RuleFileError['issues'][number];

export type RuleReading =
  | { readonly definition: RuleDefinition; readonly errors: [] }
  | { readonly definition: null; readonly errors: Issue[] };

/** Reads YAML or JSON as one of the organization's rules. `id` stands in where the text has none. */
export function readOwnRule(library: Library, text: string, id?: string): RuleReading {
  try {
    const definition = parseRuleFile(text, id && `${id}.yaml`);
    const errors = Object.entries(faultsOf(library, definition, id)).flatMap(([field, message]) =>
      message ? { line: lineOf(text, field), column: 1, field, message } : [],
    );
    return errors.length > 0 ? { definition: null, errors } : { definition, errors: [] };
  } catch (error) {
    if (!(error instanceof RuleFileError)) throw error;
    return { definition: null, errors: [...error.issues] };
  }
}

/** Throws a 400. Lines are named only for YAML, which is text that the caller wrote. */
export function requireRule({ definition, errors }: RuleReading, yamlField?: string): RuleDefinition {
  if (definition) return definition;
  throw invalidFields(
    errors.map(({ line, field, message }) => ({
      field: field || (yamlField ?? 'body'),
      message: yamlField ? `${message} (line ${line})` : message,
    })),
  );
}

function faultsOf(library: Library, { id, aliases }: RuleDefinition, wantedId = id) {
  const taken = findRule(library, id)?.definedBy === 'built-in' || library.controls.has(id);
  return {
    id:
      id === wantedId
        ? taken && `A built-in rule or control has the id '${id}'. Choose another.`
        : `The rule calls itself '${id}', and the URL calls it '${wantedId}'. Make them agree.`,
    aliases: aliases !== undefined && 'Only built-in rules have aliases. Remove them.',
  };
}

const lineOf = (text: string, key: string): number =>
  Math.max(
    text.split('\n').findIndex((line) => line.startsWith(`${key}:`)),
    0,
  ) + 1;
