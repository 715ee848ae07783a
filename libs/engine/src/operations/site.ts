import { findAttribute, meaningOf, objectKey, type Block, type Expression } from '@forkless/hcl';
import { contentOf, nestedBlocks } from '../module/declared-block';
import { conditionIn, isIndex, type Path } from '../paths';
import { type SelectorTest, selectorTests } from '../selectors';

export interface Selection {
  readonly blocks: readonly Block[];
  /** What is left of the path inside them. */
  readonly rest: Path;
  /** The path picks one block by number, but `dynamic` leaves open which that is. */
  readonly ambiguous: boolean;
}

/** The nested blocks that a path's first step names, narrowed by an index, selector or label that follows it. */
export function selectBlocks(parent: Block, [name = '', ...rest]: Path): Selection {
  const blocks = nestedBlocks(parent.body, name);
  const [step] = rest;
  const condition = conditionIn(step);
  if (condition !== undefined) {
    const tests = selectorTests(condition);
    return { blocks: blocks.filter((block) => passes(block, tests)), rest: rest.slice(1), ambiguous: false };
  }
  if (isIndex(step)) {
    const index = Number(step);
    const ambiguous = blocks.some(({ type }) => type === 'dynamic') && (index > 0 || blocks.length > 1);
    return { blocks: blocks.slice(index, index + 1), rest: rest.slice(1), ambiguous };
  }
  const labelled = blocks.filter(
    ({ type, labels }) => type !== 'dynamic' && step !== undefined && labels[0] === step,
  );
  return labelled.length > 0
    ? { blocks: labelled, rest: rest.slice(1), ambiguous: false }
    : { blocks, rest, ambiguous: false };
}

export function passes(block: Block, tests: readonly SelectorTest[]): boolean {
  return tests.every(({ path, meaning }) => {
    const holder = holderOf(block, path);
    const found = holder ? findAll(holder, path) : [];
    if (found.length === 0) return meaning === 'null';
    return found.some((each) => each.kind !== 'block' && meaningOf(each) === meaning);
  });
}

/** The block in which a path goes on: the `content` of a `dynamic` block, but for that block's own arguments. */
export const holderOf = (block: Block, [name]: Path): Block | undefined =>
  name === 'for_each' || name === 'iterator' ? block : contentOf(block);

/** The object that has the last word in an expression: itself, or the last argument of `merge`. */
export function finalObject(expression: Expression) {
  const isMerge = expression.kind === 'call' && expression.name === 'merge' && !expression.expands;
  const last = isMerge ? expression.args.at(-1) : expression;
  return last?.kind === 'object' ? last : undefined;
}

/** What a literal object or list holds under one key or index. */
export function childValue(expression: Expression, step: string): Expression | undefined {
  if (expression.kind === 'tuple') return isIndex(step) ? expression.items[Number(step)] : undefined;
  return finalObject(expression)?.items.findLast((item) => objectKey(item) === step)?.value;
}

/** Everything that is written at a path: several things where it leads through repeated blocks. */
export function findAll(parent: Block, path: Path): (Block | Expression)[] {
  const [name = '', ...steps] = path;
  const attribute = findAttribute(parent.body, name);
  if (attribute) {
    const value = steps.reduce<Expression | undefined>(
      (at, step) => at && childValue(at, step),
      attribute.value,
    );
    return value ? [value] : [];
  }
  const { blocks, rest } = selectBlocks(parent, path);
  if (rest.length === 0) return [...blocks];
  return blocks.flatMap((block) => {
    const content = holderOf(block, rest);
    return content ? findAll(content, rest) : [];
  });
}
