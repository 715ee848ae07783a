import { type Block, literalValue, meaningOf } from '@forkless/hcl';
import { nestedType } from '../module/block-meaning';
import { contentOf } from '../module/declared-block';
import { asOperand } from '../operations/read-path';
import { passes } from '../operations/site';
import { formatPath, type Path } from '../paths';
import type { SelectorTest } from '../selectors';
import { codeOf, type Piece } from './pieces';

const MAX_TESTS = 3;
const MAX_CODE_LENGTH = 140;
const NAMING = /^(sid|id|name|key|.+_(id|name))$/;

interface Candidate extends SelectorTest {
  readonly code: string;
  /** The lower, the likelier that it still tells the block in another version. */
  readonly rank: number;
}

function candidatesIn({ doc, syntax }: Piece<Block>, above: Path = []): Candidate[] {
  const content = contentOf(syntax);
  const own = syntax === content ? [] : syntax.body.attributes.filter(({ name }) => name === 'for_each');
  const candidates = [...own, ...(content?.body.attributes ?? [])].map(({ name, value }) => {
    const code = codeOf({ doc, syntax: value });
    const isName = above.length === 0 && NAMING.test(name);
    const rank =
      (isName ? 0 : 2 + above.length) + Number(literalValue(value) === undefined) + code.length / 1000;
    return { path: [...above, name], meaning: meaningOf(value), code, rank };
  });
  const nested = above.length > 0 ? [] : (content?.body.blocks ?? []);
  return [
    ...candidates.filter(({ code }) => code.length <= MAX_CODE_LENGTH && !code.includes('\n')),
    ...nested.flatMap((block) => candidatesIn({ doc, syntax: block }, [nestedType(block)])),
  ];
}

/** What names a block among its siblings, such as its `sid`. */
export const nameOf = (piece: Piece<Block>): Candidate | undefined =>
  candidatesIn(piece).find(({ rank }) => rank < 1);

const textOf = (tests: readonly Candidate[]): string =>
  tests.map(({ path, code }) => `${formatPath(path)} == ${asOperand(code)}`).join(' && ');

/** A selector that all of `picked` fit, and none of `others`. */
export function findSelector(
  picked: readonly Piece<Block>[],
  others: readonly Piece<Block>[],
): string | undefined {
  const name = picked[0] && nameOf(picked[0]);
  const fits = ({ syntax }: Piece<Block>) => name !== undefined && passes(syntax, [name]);
  if (name && picked.every(fits) && !others.some(fits)) return textOf([name]);

  const absent = others
    .flatMap((other) => candidatesIn(other))
    .map(({ path }) => ({ path, meaning: 'null', code: 'null', rank: 9 }));
  const candidates = [...picked.slice(0, 1).flatMap((piece) => candidatesIn(piece)), ...absent]
    .filter((test) => picked.every(({ syntax }) => passes(syntax, [test])))
    .sort((a, b) => a.rank - b.rank);
  const tests: Candidate[] = [];
  let left = others;
  do {
    const remaining = candidates.map((test) => left.filter(({ syntax }) => passes(syntax, [test])));
    const fewest = remaining.reduce((least, { length }) => Math.min(least, length), Infinity);
    const best = remaining.findIndex(({ length }) => length === fewest);
    const test = candidates[best];
    if (!test || tests.length === MAX_TESTS || (fewest > 0 && fewest === left.length)) return undefined;
    tests.push(test);
    left = remaining[best] ?? [];
  } while (left.length > 0);
  return textOf(tests);
}
