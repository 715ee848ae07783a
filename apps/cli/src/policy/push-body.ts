import { policyLimits, type PolicyPush } from '@forkless/contracts';
import type { FileProblem } from '../files/config-file';
import type { Item } from './items';
import type { Pair } from './pairs';
import type { LocalFile } from './read-folder';

const MAX_CHARACTERS = { rule: policyLimits.ruleCharacters, control: policyLimits.controlCharacters };
/** In a Baseline or a ruleset, only an escape can spell what Postgres does not store. */
const NOT_TEXT = /[\0\p{Surrogate}]/u;

function fieldsWithoutText(value: unknown, path: readonly string[] = []): string[] {
  if (typeof value === 'string') return NOT_TEXT.test(value) ? [path.join('.')] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => fieldsWithoutText(inner, [...path, key]));
}

/** What would make the server refuse the whole request, before it has looked at the other files. */
export function unsendable({ file, item, source }: LocalFile): FileProblem[] {
  const cure = 'Remove the characters that are not text.';
  if (source) return fieldsWithoutText(source.config).map((field) => source.problemAt(field, cure));
  if (!item || 'config' in item) return [];
  const max = MAX_CHARACTERS[item.kind];
  if (item.text.length > max) {
    const message = `${file} is past the limit of ${max.toLocaleString('en-US')} characters for a ${item.kind}. Split it.`;
    return [{ file, line: null, message }];
  }
  const line = item.text.split('\n').findIndex((text) => NOT_TEXT.test(text)) + 1;
  return line > 0 ? [{ file, line, message: `${file}:${line}: ${cure}` }] : [];
}

/**
 * Rules and controls can be large, so only those with another text go. The Baseline and the rulesets always do, so
 * that the server's problems count their entries as the files do.
 */
export function pushBody(pairs: readonly Pair[], doomed: readonly Pair[]): PolicyPush {
  const items = pairs.flatMap(({ local, remote }): Item[] =>
    local?.item && ('config' in local.item || local.item.text !== remote?.text) ? [local.item] : [],
  );
  const texts = (wanted: 'rule' | 'control') =>
    items.filter(({ kind }) => kind === wanted).map(({ id, text }) => ({ id, yaml: text }));
  return {
    baseline: items.find((item) => item.kind === 'baseline')?.config,
    rules: texts('rule'),
    controls: texts('control'),
    rulesets: items.flatMap((item) => (item.kind === 'ruleset' ? { id: item.id, content: item.config } : [])),
    delete: doomed.flatMap(({ kind, id }) => (kind === 'baseline' ? [] : { kind, id })),
  };
}
