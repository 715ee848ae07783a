import { linesOf, readable, type Body, type Item } from '@forkless/hcl';
import type { Fix } from '../../model/outcomes';
import type { TopBlock } from '../../module/top-block';
import { toChange } from '../../run/ledger';
import { markOf } from './write';

/** A fix whose lines are not known yet. */
export interface FixRecord extends Pick<Fix, 'action' | 'newOnly' | 'undo' | 'before' | 'after'> {
  readonly control: string;
  readonly block: TopBlock;
}

/** Call it once the files are rendered. */
export function toFix({ control, block, action, before, after, ...effects }: FixRecord): Fix {
  const change = toChange({ block, action });
  const fix = { ...change, ...effects, before: readable(before), after: readable(after) };
  if (block.file.endsWith('.json')) return { ...fix, endLine: change.line };
  const { text } = block.doc;
  const lineOf = (offset: number): number =>
    block.line + text.slice(linesOf(block.doc, block.block).start, offset).split('\n').length - 1;
  const items = before === '' ? [] : markedItems(text, block.block.body, markOf(control));
  const [first = block.block, last = block.block] = [items[0], items.at(-1)];
  return { ...fix, line: lineOf(first.start), endLine: lineOf(last.end) };
}

function markedItems(text: string, body: Body, mark: string): Item[] {
  return body.items.flatMap((item, i) => {
    const above = text.slice(body.items[i - 1]?.end ?? body.start, item.start);
    if (hasMark(above, mark)) return [item];
    return item.kind === 'block' ? markedItems(text, item.body, mark) : [];
  });
}

export const hasMark = (text: string, mark: string): boolean =>
  text.includes(`${mark}\n`) || text.includes(`${mark}\r\n`);
