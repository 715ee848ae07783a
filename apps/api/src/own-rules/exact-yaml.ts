import { isDeepStrictEqual } from 'node:util';
import { parseDocument, stringify } from 'yaml';

/** YAML that reads back as the very value. The library's block strings lose some runs of blanks; JSON is YAML too. */
export function exactYaml(value: object): string {
  const text = stringify(value, { lineWidth: 0, blockQuote: 'literal', doubleQuotedAsJSON: true });
  const isExact = isDeepStrictEqual(parseDocument(text).toJS(), value);
  return isExact ? text : `${JSON.stringify(value, null, 2)}\n`;
}
