import type { Block } from '@forkless/hcl';
import { diffArrays } from 'diff';
import { blockMeaning } from '../module/block-meaning';
import { nameOf } from './find-selector';
import type { Piece } from './pieces';

type Nested = Piece<Block>;

/** One nested block on both sides, or on one. */
export interface Pair {
  readonly before?: Nested;
  readonly after?: Nested;
}

const meaningsOf = (blocks: readonly Nested[]) => blocks.map(({ syntax }) => blockMeaning(syntax));

function likeness(before: Nested, after: Nested): number {
  const [oldName, newName] = [nameOf(before), nameOf(after)];
  if (oldName && oldName.meaning === newName?.meaning) return 1;
  const [old = [], current = []] = meaningsOf([before, after]).map((meaning) =>
    meaning.split(/\n| \{/).slice(1),
  );
  return (2 * old.filter((line) => current.includes(line)).length) / (old.length + current.length);
}

/** Among blocks that all differ, takes those that are most alike for one that was changed. */
function pairAlike(before: readonly Nested[], after: readonly Nested[]): Pair[] {
  const pairs: Pair[] = [];
  let rest = after;
  for (const old of before) {
    const scores = rest.map((current) => likeness(old, current));
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    const at = before.length === 1 && after.length === 1 ? 0 : best >= 0.5 ? scores.indexOf(best) : -1;
    pairs.push(...rest.slice(0, Math.max(0, at)).map((added) => ({ after: added })));
    pairs.push({ before: old, after: rest[at] });
    rest = rest.slice(at + 1);
  }
  return [...pairs, ...rest.map((added) => ({ after: added }))];
}

/** Lines up two sequences of blocks of one type, in the order of both. */
export function pairBlocks(before: readonly Nested[], after: readonly Nested[]): Pair[] {
  const pairs: Pair[] = [];
  let [old, current, oldGap, newGap] = [0, 0, 0, 0];
  const closeGap = () => pairs.push(...pairAlike(before.slice(oldGap, old), after.slice(newGap, current)));
  for (const { added, removed, count } of diffArrays(meaningsOf(before), meaningsOf(after))) {
    if (added) current += count;
    else if (removed) old += count;
    else {
      closeGap();
      for (let i = 0; i < count; i++) pairs.push({ before: before[old++], after: after[current++] });
      [oldGap, newGap] = [old, current];
    }
  }
  closeGap();
  return pairs;
}
