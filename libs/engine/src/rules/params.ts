import { A_DURATION, isDuration } from '../duration';
import { parsePath } from '../paths';
import {
  MAX_LIST_ITEMS,
  MAX_STRING_LENGTH,
  type ParamDefinition,
  type ParamValue,
  type RuleDefinition,
} from './rule-definition';

export type ParamValues = Readonly<Record<string, ParamValue>>;

export type ResolvedParams =
  | { readonly ok: true; readonly values: ParamValues }
  | {
      readonly ok: false;
      readonly problem: 'missing' | 'invalid' | 'unknown';
      readonly param: string;
      readonly message: string;
    };

export const itemType = ({ type }: ParamDefinition): string => type.replace(/^list\((.*)\)$/, '$1');

/** The given parameters checked against their types, with defaults filled in. Null counts as not given. */
export function resolveParams(
  { id, params }: Pick<RuleDefinition, 'id' | 'params'>,
  given: Readonly<Record<string, unknown>> = {},
): ResolvedParams {
  const names = Object.keys(params);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const cure = names.length > 0 ? `It takes: ${names.join(', ')}.` : 'It takes none.';
    const message = `Rule "${id}" has no parameter "${unknown.slice(0, 100)}". ${cure}`;
    return { ok: false, problem: 'unknown', param: unknown, message };
  }
  const values: Record<string, ParamValue> = {};
  for (const [param, definition] of Object.entries(params)) {
    const value = (Object.hasOwn(given, param) ? given[param] : undefined) ?? definition.default;
    const isEmpty = Array.isArray(value) && value.length === 0;
    if (definition.default === undefined && (value === undefined || isEmpty)) {
      const message = `Rule "${id}" needs a value for its parameter "${param}", of type ${definition.type}. Give it one where the rule is chosen, such as in a Baseline or Ruleset.`;
      return { ok: false, problem: 'missing', param, message };
    }
    const expected = paramProblem(definition, value);
    if (expected) {
      return {
        ok: false,
        problem: 'invalid',
        param,
        message: `Parameter "${param}" of rule "${id}" must be ${expected}.`,
      };
    }
    values[param] = value as ParamValue;
  }
  return { ok: true, values };
}

/** What the value should have been, or undefined if it is that. */
export function paramProblem(definition: ParamDefinition, value: unknown): string | undefined {
  if (value === null) return undefined;
  if (!definition.type.startsWith('list')) return itemProblem(definition, value);
  if (!Array.isArray(value) || value.length > MAX_LIST_ITEMS)
    return `a list of at most ${MAX_LIST_ITEMS} items`;
  const index = value.findIndex((item) => itemProblem(definition, item));
  return index === -1
    ? undefined
    : `a list whose item ${index + 1} is ${itemProblem(definition, value[index])}`;
}

function itemProblem(definition: ParamDefinition, value: unknown): string | undefined {
  const text = typeof value === 'string' && value.length <= MAX_STRING_LENGTH ? value : undefined;
  switch (itemType(definition)) {
    case 'number':
      return Number.isFinite(value) ? undefined : 'a number';
    case 'bool':
      return typeof value === 'boolean' ? undefined : 'true or false';
    case 'path':
      return text !== undefined && parsePath(text)
        ? undefined
        : 'a path, such as spec[0].replicas or tags["Owner"]';
    case 'resource_type':
      if (definition.wildcards)
        return /^[\w*?-]{1,200}$/.test(text ?? '')
          ? undefined
          : 'a resource type or a pattern, such as aws_s3_*';
      return /^[a-zA-Z][\w-]{0,199}$/.test(text ?? '')
        ? undefined
        : 'a resource type without wildcards, such as aws_instance';
    default:
      if (text === undefined) return `a string of at most ${MAX_STRING_LENGTH} characters`;
      // To `when`, an empty string is a parameter that is not given.
      return definition.format === 'duration' && text !== '' && !isDuration(text) ? A_DURATION : undefined;
  }
}
