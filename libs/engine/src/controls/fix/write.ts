import {
  appendBlock,
  eolAt,
  findAttribute,
  indentAt,
  setAttribute,
  type Block,
  type HclFile,
} from '@forkless/hcl';
import { EditError } from '../../errors';
import type { TopBlock } from '../../module/top-block';
import { constantOf, toCode, type Code } from '../code/code';
import { oneLine } from '../code/one-line';
import { printArgument } from '../code/print';
import { not, type Formula } from '../compile/formula';
import { edited, isGiven, whereAny, type EditTree } from './edit-tree';
import { forEachUnless, type Write } from './plan-writes';

/** Each control that fixes an argument repeats its expression, so a few could multiply it without end. */
const MAX_VALUE_LENGTH = 16 * 1024;

/** The comment above whatever a control's remedy writes. */
export const markOf = (control: string): string => `# Forkless fix: ${control}`;

export function write(layer: TopBlock, planned: Write, control: string): void {
  const { route, path } = planned;
  const parent = () => route.reduce((block, i) => block.body.blocks[i] ?? block, layer.block);
  const depth = route.length + 1;
  if ('tree' in planned) {
    const code = blockText(planned.tree, planned.unless, layer.doc, depth);
    return layer.edit(appendBlock(layer.doc, parent(), `${markOf(control)}\n${code}`));
  }
  const name = path.at(-1) ?? '';
  layer.edit(
    setAttribute(
      layer.doc,
      parent(),
      name,
      printed(planned.value, layer.doc, depth, namesIn(parent(), name)),
    ),
  );
  mark(layer, parent, name, control);
}

const namesIn = ({ body }: Block, name: string): string[] => [
  name,
  ...body.attributes.map((each) => each.name),
];

/** Puts the control's comment above an argument. */
export function mark(layer: TopBlock, parent: () => Block, name: string, control: string): void {
  const { doc } = layer;
  const { body, oneLine: isOneLine, start: blockStart } = parent();
  const attribute = findAttribute(body, name);
  if (!attribute) return;
  const { start, end } = attribute;
  const [eol, indent] = [eolAt(doc, start), indentAt(doc.text, start)];
  if (isOneLine) {
    const lines = ['', markOf(control), doc.text.slice(start, end)].join(`${eol}${indent}  `);
    return layer.edit([{ ...body, text: lines + eol + indentAt(doc.text, blockStart) }]);
  }
  const text = markOf(control) + eol + indent;
  if (!doc.text.slice(0, start).endsWith(text)) layer.edit([{ start, end: start, text }]);
}

/** `neighbours` are the names with which the argument's `=` may be lined up. */
export function printed(value: Code, doc: HclFile, depth: number, neighbours: readonly string[]): string {
  if (oneLine(value).length > MAX_VALUE_LENGTH)
    throw new EditError(`the new value would be longer than the limit of ${MAX_VALUE_LENGTH / 1024} KB`);
  return printArgument(
    value,
    doc,
    depth,
    neighbours.reduce((a, b) => (b.length > a.length ? b : a)),
  );
}

function blockText(tree: EditTree, unless: Formula, doc: HclFile, depth: number): string {
  const given = whereAny(tree);
  const inner = depth + (unless === false ? 1 : 2);
  const values = [
    ...Object.entries(tree.key ?? {}).map(([name, text]) => [name, toCode(text)] as const),
    ...[...tree.arguments].map(([name, edits]) => [name, edited(edits, undefined, given)] as const),
  ].filter(([, value]) => constantOf(value) !== null);
  const names = values.map(([name]) => name);
  const blocks = tree.blocks.map((child) =>
    blockText(child, isGiven(whereAny(child), given) ? false : not(whereAny(child)), doc, inner),
  );
  const lines = values.map(([name, value]) => `${name} = ${printed(value, doc, inner, names)}`).join('\n');
  const body = `{\n${[lines, ...blocks].filter(Boolean).join('\n\n')}\n}`;
  if (unless === false) return `${tree.type} ${body}`;
  const forEach = printed(forEachUnless(unless), doc, depth + 1, ['for_each']);
  return `dynamic "${tree.type}" {\nfor_each = ${forEach}\n\ncontent ${body}\n}`;
}
