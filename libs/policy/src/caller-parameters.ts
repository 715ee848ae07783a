import { MAX_POLICY_ENTRIES, MAX_RULES_PER_REQUEST } from '@forkless/model';
import { sortedSet } from './library';
import type { CallerRequest, ControlChoice } from './model';
import { quoted, unknownName } from './nearest';
import { PolicyRefusal } from './refusal';

export interface CallerParameters extends Pick<ControlChoice, 'mode' | 'fix'> {
  /** As it was written; null when absent. */
  readonly version: string | null;
  readonly addRules: readonly string[];
  readonly ruleset: string | null;
  readonly disable: readonly string[];
}

const NAMES = ['version', 'add_rules', 'rules', 'ruleset', 'disable', 'mode', 'fix'];

/** Comma-separated or repeated; order, spaces, letter case and duplicates don't matter. */
export function idList(values: readonly string[]): string[] {
  const ids = values.flatMap((value) => value.toLowerCase().split(/[\s,]+/));
  return sortedSet(ids.filter(Boolean));
}

/** Reads a source URL's query. `namedRuleset` is the one that follows the namespace, if any. */
export function parseParameters(query: URLSearchParams, namedRuleset: string | null): CallerParameters {
  for (const [name, value] of query) {
    if (value.includes('//')) {
      throw new PolicyRefusal(
        'invalid_request',
        `The submodule path ${quoted(value.slice(value.indexOf('//') + 2))} stands after the question mark. Move it, with its two slashes, to just before the question mark.`,
      );
    }
    if (!NAMES.includes(name) && name !== 'terraform-get') {
      throw new PolicyRefusal('invalid_request', unknownName('parameter', name, NAMES), name);
    }
  }
  const addRules = idList([...query.getAll('add_rules'), ...query.getAll('rules')]);
  const disable = idList(query.getAll('disable'));
  assertAtMost('add_rules', addRules, MAX_RULES_PER_REQUEST);
  assertAtMost('disable', disable, MAX_POLICY_ENTRIES);
  const mode = oneOf('mode', query, ['warn', 'block'] as const);
  const fix = oneOf('fix', query, ['true', 'false']);
  return {
    version: single('version', sortedSet(query.getAll('version').map((version) => version.trim()))),
    addRules,
    ruleset: single('ruleset', idList([...query.getAll('ruleset'), namedRuleset ?? ''])),
    disable,
    ...(mode && { mode }),
    ...(fix && { fix: fix === 'true' }),
  };
}

function oneOf<Value extends string>(
  name: string,
  query: URLSearchParams,
  values: readonly Value[],
): Value | undefined {
  const given = single(name, sortedSet(query.getAll(name).map((value) => value.trim().toLowerCase())));
  const value = values.find((known) => known === given);
  if (value || given === null) return value;
  const forms = values.map((known) => `${name}=${known}`).join(' or ');
  throw new PolicyRefusal(
    'invalid_request',
    `${quoted(given)} is no value for ${name}. Write ${forms}.`,
    name,
  );
}

function assertAtMost(name: string, ids: readonly string[], limit: number): void {
  if (ids.length <= limit) return;
  throw new PolicyRefusal(
    'invalid_request',
    `The limit is ${limit} ids in ${name}, and this request has ${ids.length}.`,
    name,
  );
}

function single(name: string, values: readonly string[]): string | null {
  if (values.length <= 1) return values[0] ?? null;
  const given = values.slice(0, 3).map(quoted).join(' and ');
  throw new PolicyRefusal(
    'invalid_request',
    `A source takes one ${name}, and this one has ${given}. Keep one.`,
    name,
  );
}

/** What bears on policy, in one spelling that `parseParameters` reads back. */
export function formatParameters({ addRules, ruleset, disable, mode, fix }: CallerParameters): string {
  const one = (value: string | boolean | null | undefined) =>
    (value ?? null) === null ? [] : [String(value)];
  const pairs = { add_rules: addRules, ruleset: one(ruleset), disable, mode: one(mode), fix: one(fix) };
  return Object.entries(pairs)
    .filter(([, ids]) => ids.length > 0)
    .map(([name, ids]) => `${name}=${ids.map(encodeURIComponent).join(',')}`)
    .join('&');
}

export function callerRequest(module: string, version: string, parameters: CallerParameters): CallerRequest {
  const { addRules, ruleset, disable, mode, fix } = parameters;
  return { module, version, rules: addRules.map((rule) => ({ rule })), ruleset, disable, mode, fix };
}
