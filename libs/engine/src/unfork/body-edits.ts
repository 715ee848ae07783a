import type { Attribute, Block, Item } from '@forkless/hcl';
import { blockMeaning, itemsMeaning, nestedType } from '../module/block-meaning';
import { formatPath, parsePath, type Path, selectorStep } from '../paths';
import type { Operation } from './edit-group';
import { findSelector, nameOf } from './find-selector';
import { type Pair, pairBlocks } from './pair-blocks';
import { codeOf, lineEdits, type Piece } from './pieces';
import { argumentEdits } from './value-edits';

/** Telling blocks apart takes the cube of their number. */
const MAX_SIBLINGS = 100;

const nameIn = (item: Item): string => (item.kind === 'attribute' ? item.name : nestedType(item));
const isArgument = (piece: Piece): piece is Piece<Attribute> => piece.syntax.kind === 'attribute';
const isBlock = (piece: Piece): piece is Piece<Block> => piece.syntax.kind === 'block';

export const itemsOf = ({ doc, syntax }: Piece<Block>): Piece[] =>
  syntax.body.items.map((item) => ({ doc, syntax: item }));

/** Undefined if any part is. */
const all = (parts: readonly (Operation[] | undefined)[]): Operation[] | undefined =>
  parts.includes(undefined) ? undefined : parts.flatMap((part) => part ?? []);

/** The edits that make one block's items of another's. Undefined where only its lines can say it. */
export function bodyEdits(
  path: Path,
  type: string,
  before: readonly Piece[],
  after: readonly Piece[],
): Operation[] | undefined {
  const byName = new Map<string, [Piece[], Piece[]]>();
  for (const [side, pieces] of [
    [1, after],
    [0, before],
  ] as const) {
    for (const piece of pieces) {
      const sides = byName.get(nameIn(piece.syntax)) ?? [[], []];
      sides[side].push(piece);
      byName.set(nameIn(piece.syntax), sides);
    }
  }
  const meaningOf = (pieces: readonly Piece[]) =>
    itemsMeaning(
      type,
      pieces.map(({ syntax }) => syntax),
    );
  return all(
    [...byName].map(([name, [old, current]]) => {
      if (meaningOf(old) === meaningOf(current)) return [];
      if (parsePath(name)?.[0] !== name) return undefined;
      if (old.every(isBlock) && current.every(isBlock)) return nestedEdits([...path, name], old, current);
      const isOne =
        old.length <= 1 && current.length <= 1 && old.every(isArgument) && current.every(isArgument);
      return isOne ? argumentEdits([...path, name], type, old[0], current[0]) : undefined;
    }),
  );
}

function nestedEdits(
  path: Path,
  before: readonly Piece<Block>[],
  after: readonly Piece<Block>[],
): Operation[] | undefined {
  const everyOne = [...before, ...after];
  if (everyOne.length > 2 * MAX_SIBLINGS) return undefined;
  // Other rules write into a `lifecycle` too, so it is edited even where it is new or gone.
  if (formatPath(path) === 'lifecycle' && everyOne.length === 1 && everyOne.flatMap(itemsOf).length > 0)
    return bodyEdits(path, 'lifecycle', before.flatMap(itemsOf), after.flatMap(itemsOf));

  const isAlone = before.length <= 1 && after.length <= 1;
  const selectorOf = (pair: Pair): string | undefined => {
    const picked = [pair.before, pair.after].filter((piece) => piece !== undefined);
    return findSelector(
      picked,
      everyOne.filter((piece) => !picked.includes(piece)),
    );
  };
  const pathOf = (pair: Pair): Path | undefined => {
    const selector = isAlone ? undefined : selectorOf(pair);
    return isAlone ? path : selector === undefined ? undefined : [...path, selectorStep(selector)];
  };
  const pairs = pairBlocks(before, after);
  return all(
    pairs.map((pair, i): Operation[] | undefined => {
      const { before: old, after: current } = pair;
      if (old && current && blockMeaning(old.syntax) === blockMeaning(current.syntax)) return [];
      if (old) {
        const at = pathOf(pair);
        if (!at) return undefined;
        return current
          ? changeEdits(at, old, current)
          : [{ remove: { path: formatPath(at), expect: `${codeOf(old)}\n` } }];
      }
      if (!current) return [];
      const next = pairs.slice(i).find((other) => other.before && other.after);
      const selector = next && selectorOf(next);
      if (next && selector === undefined) return undefined;
      // With its name in the path, another block of that name is a clash.
      const at = (nameOf(current) && pathOf(pair)) ?? path;
      const place = { ...(at.length > 1 && { path: formatPath(at) }), ...(selector && { before: selector }) };
      return [{ add_nested: { ...place, ...(isAlone && { expect: null }), hcl: `${codeOf(current)}\n` } }];
    }),
  );
}

function changeEdits(path: Path, before: Piece<Block>, after: Piece<Block>): Operation[] | undefined {
  const headOf = ({ syntax }: Piece<Block>) => JSON.stringify([syntax.type, syntax.labels]);
  const [old, current] = [writtenItems(before), writtenItems(after)];
  const isSameKind = headOf(before) === headOf(after) && old && current;
  return (
    (isSameKind ? bodyEdits(path, nestedType(before.syntax), old, current) : undefined) ??
    lineEdits(path, before, after)
  );
}

/** What a path can name in a nested block. For a `dynamic` one, that is its own arguments and its content's items. */
function writtenItems(piece: Piece<Block>): Piece[] | undefined {
  const items = itemsOf(piece);
  if (piece.syntax.type !== 'dynamic') return items;
  const isNameable = items.every(({ syntax }) =>
    ['for_each', 'iterator', 'content'].includes(nameIn(syntax)),
  );
  return isNameable ? items.flatMap((item) => (isBlock(item) ? itemsOf(item) : item)) : undefined;
}
