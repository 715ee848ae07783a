import { isDeepStrictEqual } from 'node:util';
import { inOrder } from '@forkless/model';
import { parse } from 'yaml';
import { updatedText, withBase } from '../baseline/baseline-text';
import type { Item } from './items';
import type { LocalFile } from './read-folder';

/** The file for an item of the server's. In a Baseline or a ruleset, what is the same keeps its comments. */
export function pulledText(item: Item, local?: LocalFile): string {
  if (!('config' in item)) return item.text;
  const { config } = item;
  const document = local?.source?.document;
  // An update can drop an anchor that is still used, and block strings lose some runs of blanks.
  const ifExact = (write: () => string): string | undefined => {
    try {
      const text = write();
      const read = parse(text, { merge: true, logLevel: 'error' }) as typeof config;
      return isDeepStrictEqual(inOrder(read), inOrder(config)) ? text : undefined;
    } catch {
      return undefined;
    }
  };
  const text =
    (document && ifExact(() => updatedText(document, config))) ??
    ifExact(() => item.text) ??
    `${JSON.stringify(config, null, 2)}\n`;
  return item.kind === 'baseline' ? withBase(text, item.config) : text;
}
