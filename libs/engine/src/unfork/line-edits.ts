import { readable } from '@forkless/hcl';
import { diffArrays } from 'diff';
import { findLines, type Replacement } from '../lines/find-lines';
import type { Line } from '../lines/lines';

/** Diffing takes the square of this. */
const MAX_EDITED_LINES = 1_000;
const CONTEXTS = [0, 1, 2, 3, 6, 12, 40];
/** Less than this could be found by chance in another version. */
const TELLING_LENGTH = 12;

/** Which lines of one side stand for which of the other, each from a first up to an end. */
type Hunk = [oldFirst: number, oldEnd: number, newFirst: number, newEnd: number];

const significant = (lines: readonly Line[]): Line[] => lines.filter(({ key }) => key !== '');

function hunksBetween(before: readonly Line[], after: readonly Line[]): Hunk[] | undefined {
  const keysOf = (lines: readonly Line[]) => lines.map(({ key, text }) => key ?? ` ${text}`);
  const parts = diffArrays(keysOf(before), keysOf(after), { maxEditLength: MAX_EDITED_LINES });
  const hunks: Hunk[] = [];
  let [old, current] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    const hunk: Hunk = [old, (old += added ? 0 : count), current, (current += removed ? 0 : count)];
    if (added || removed) hunks.push(hunk);
  }
  return parts && joined(hunks, 1);
}

/** Those that lie less than `gap` lines apart become one. */
function joined(hunks: readonly Hunk[], gap: number): Hunk[] {
  const result: Hunk[] = [];
  for (const hunk of hunks) {
    const last = result.at(-1);
    if (last && hunk[0] - last[1] < gap) result[result.length - 1] = [last[0], hunk[1], last[2], hunk[3]];
    else result.push(hunk);
  }
  return result;
}

function withContext(hunks: readonly Hunk[], context: number, before: readonly Line[]): Hunk[] {
  const padded = hunks.map(([first, end, newFirst, newEnd], i): Hunk => {
    const length = before.slice(first, end).reduce((sum, { text }) => sum + text.trim().length, 0);
    const lines = Math.max(context, Number(length < TELLING_LENGTH || newFirst === newEnd));
    const up = Math.min(lines, first - (hunks[i - 1]?.[1] ?? 0));
    const down = Math.min(lines, (hunks[i + 1]?.[0] ?? before.length) - end);
    return [first - up, end + down, newFirst - up, newEnd + down];
  });
  return joined(padded, 0);
}

function replacementOf(old: readonly Line[], current: readonly Line[]): Replacement {
  const lines = [...old, ...current];
  const isCode = lines.every(({ key, text }) => key !== undefined && !text.includes('<<'));
  const indents = lines.map(({ text }) => text.search(/\S/)).filter((indent) => indent >= 0);
  const margin = isCode ? indents.reduce((a, b) => Math.min(a, b), Infinity) : 0;
  const fragment = (some: readonly Line[]) =>
    readable(
      some.map(({ key, text }) => `${key === undefined ? text : text.slice(margin).trimEnd()}\n`).join(''),
    );
  return { from: fragment(old), to: fragment(current) };
}

/** The fewest lines to swap, with as many around them as it takes to tell the place, and whether it is done. */
export function replacementsBetween(
  before: readonly Line[],
  after: readonly Line[],
): Replacement[] | undefined {
  const [old, current] = [significant(before), significant(after)];
  const hunks = hunksBetween(old, current);
  if (!hunks?.length) return undefined;
  const isSure = (replacement: Replacement): boolean => {
    const [atFirst, atLast] = [findLines(before, replacement), findLines(after, replacement)];
    return atFirst.old.length === 1 && !atFirst.isDone && atLast.old.length === 0 && atLast.isDone;
  };
  for (const context of CONTEXTS) {
    const replacements = withContext(hunks, context, old).map(([first, end, newFirst, newEnd]) => {
      // The new lines bring the comments among them.
      const [start = 0, stop = -1] =
        newFirst < newEnd ? [current[newFirst]?.start, current[newEnd - 1]?.start] : [];
      return replacementOf(
        old.slice(first, end),
        after.filter((line) => start <= line.start && line.start <= stop),
      );
    });
    if (replacements.every(isSure)) return replacements;
  }
  return undefined;
}
