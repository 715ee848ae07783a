import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type BaselineConfig, controlSettingsSchema, inOrder, type RulesetContent } from '@forkless/model';
import { type Document, isNode, isSeq, stringify } from 'yaml';

const FIRST_KEYS = ['rule', 'module', 'rules'];
const rank = (key: string): number => (FIRST_KEYS.includes(key) ? 0 : 1);

/** The same text for the same Baseline or ruleset, whatever the order of its keys and lists. */
export function canonicalText(config: BaselineConfig | RulesetContent): string {
  return stringify(inOrder(config), {
    aliasDuplicateObjects: false,
    sortMapEntries: (a, b) =>
      rank(String(a.key)) - rank(String(b.key)) || String(a.key).localeCompare(String(b.key), 'en'),
  });
}

export const digestOf = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);

export const fingerprint = (config: BaselineConfig): string => digestOf(canonicalText(config));

const BASE_LINE = /# based on draft ([0-9a-f]{16})\b.*/;
const baseLine = (draft: BaselineConfig): string =>
  `# based on draft ${fingerprint(draft)} (forkless keeps this line, to notice changes made elsewhere)`;

/** The draft that the file was last pulled from or pushed to, if it says so. */
export const baseOf = (text: string): string | undefined => BASE_LINE.exec(text)?.[1];

export const withBase = (text: string, draft: BaselineConfig): string =>
  BASE_LINE.test(text) ? text.replace(BASE_LINE, baseLine(draft)) : `${baseLine(draft)}\n${text}`;

/** The document brought up to `config`. What is the same keeps its comments and layout. */
export function updatedText(document: Document, config: BaselineConfig | RulesetContent): string {
  const holds = (node: unknown, value: unknown): boolean =>
    isNode(node) && isDeepStrictEqual(node.toJS(document), value);
  const updated = document.clone();
  for (const key of Object.keys(controlSettingsSchema.shape)) if (!(key in config)) updated.delete(key);
  for (const [key, value] of Object.entries(config)) {
    const node = updated.get(key, true);
    if (holds(node, value)) continue;
    if (isSeq(node) && node.items.length > 0 && Array.isArray(value)) {
      node.items = value.map((item: unknown) => node.items.find((old) => holds(old, item)) ?? item);
    } else {
      updated.set(key, value);
    }
  }
  return updated.toString();
}
