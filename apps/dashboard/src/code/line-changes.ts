import { diffArrays } from 'diff';

export interface LineChange {
  mark: '+' | '-' | ' ';
  text: string;
}

const MAX_LINES = 400;
const CONTEXT = 3;
/** Past this, the least difference takes too long to find, and all is shown as replaced. */
const MAX_EDITS = 2000;

export function lineChanges(before: string[], after: string[]): LineChange[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { added: false, removed: true, value: before },
    { added: true, removed: false, value: after },
  ];
  return parts.flatMap(({ added, removed, value }) =>
    value.map((text): LineChange => ({ mark: added ? '+' : removed ? '-' : ' ', text })),
  );
}

/** Of a rule that holds a whole fork: the first changes, each with the lines around it. */
export function shortened(lines: LineChange[]): LineChange[] {
  if (lines.length <= MAX_LINES) return lines;
  const isChanged = ({ mark }: LineChange) => mark !== ' ';
  const isNear = (at: number) => lines.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).some(isChanged);
  const near = lines.flatMap((line, at): LineChange[] =>
    isNear(at) ? [line] : at > 0 && isNear(at - 1) ? [{ mark: ' ', text: '…' }] : [],
  );
  const more = near.slice(MAX_LINES).filter(isChanged).length;
  const rest: LineChange[] = more > 0 ? [{ mark: ' ', text: `Changed lines not shown: ${more}` }] : [];
  return [...near.slice(0, MAX_LINES), ...rest];
}
