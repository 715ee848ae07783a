import { sha256 } from '@forkless/artifact';
import type { RuleDefinition } from '@forkless/engine';
import type { EditGroup } from '@forkless/engine/unfork';
import { Document, isCollection, isMap, isScalar, isSeq, Scalar, visit, type YAMLMap } from 'yaml';

const LINE_WIDTH = 110;
const HEADER = /^\uFEFF?# Written by `forkless unfork` \(([0-9a-f]{8})\)\.\r?\n/;

const checksumOf = (body: string): string => sha256(body.replaceAll('\r\n', '\n')).slice(0, 8);

/** Whether `unfork` wrote the text, and nobody has changed it since. */
export function isUntouchedResult(text: string): boolean {
  return HEADER.exec(text)?.[1] === checksumOf(text.replace(HEADER, ''));
}

/** What fits on a line stands on one. */
function setOnOneLine(edit: YAMLMap): void {
  for (const { key, value } of edit.items) {
    const text = JSON.stringify(value);
    if (
      isCollection(value) &&
      !text.includes('\\n') &&
      (text.length <= LINE_WIDTH - 20 || (isScalar(key) && key.value === 'match'))
    )
      value.flow = true;
  }
}

/** The rule as a person would lay it out, with a comment above the edits of each block or file. */
export function ruleText(
  { params: _, description: __, ...definition }: RuleDefinition,
  groups: readonly EditGroup[],
): string {
  const document = new Document(definition, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(key, scalar) {
      const { value } = scalar;
      if (key === 'key' || typeof value !== 'string' || !value.includes('\n')) return;
      // A block of YAML loses lines that are only blanks at its start or end.
      scalar.type = /^\s*\n|\n[ \t]+\n*$/.test(value) ? Scalar.QUOTE_DOUBLE : Scalar.BLOCK_LITERAL;
    },
  });
  const edits = document.get('edits');
  const nodes = isSeq(edits) ? edits.items.filter(isMap) : [];
  nodes.forEach(setOnOneLine);
  let first = 0;
  for (const { title, edits: own } of groups) {
    const node = nodes[first];
    if (node)
      Object.assign(node, {
        commentBefore: ` ${title.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}`,
        spaceBefore: first > 0,
      });
    first += own.length;
  }
  const body = document.toString({ lineWidth: 0, singleQuote: true, doubleQuotedAsJSON: true });
  return `# Written by \`forkless unfork\` (${checksumOf(body)}).\n${body}`;
}
