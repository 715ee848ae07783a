import { findAttribute, sourceOf, type Block, type Expression } from '@forkless/hcl';
import { argumentMeaning, codeMeaning } from '../module/block-meaning';
import { nestedBlocks, type DeclaredBlock } from '../module/declared-block';
import { formatPath, isPick, isReferenceList, type Path } from '../paths';
import { clash, misfit } from './clash';
import { childValue, finalObject, holderOf, selectBlocks } from './site';

/** An expression or a block that a rule spells out. */
export interface Written {
  readonly code: string;
  readonly syntax: Block | Expression;
}

/** One place that a path leads to, with what is there. `above` is a computed value that the path cannot enter. */
interface Place {
  readonly found?: Block | Expression | undefined;
  readonly above?: Expression;
}

/** None where a block on the way is missing. */
function placesAt(parent: Block, path: Path): Place[] {
  const [name = '', ...steps] = path;
  const attribute = findAttribute(parent.body, name);
  if (attribute) return placesIn(attribute.value, steps);
  // Every resource has a lifecycle, written or not.
  const isEnd = steps.every(isPick) || (name === 'lifecycle' && nestedBlocks(parent.body, name).length === 0);
  const { blocks, rest } = selectBlocks(parent, path);
  if (blocks.length === 0) return isEnd ? [{}] : [];
  return blocks.flatMap((block) => {
    const holder = holderOf(block, rest);
    return rest.length === 0 ? [{ found: block }] : holder ? placesAt(holder, rest) : [];
  });
}

function placesIn(value: Expression, [step, ...rest]: Path): Place[] {
  if (step === undefined) return [{ found: value }];
  const child = childValue(value, step);
  if (child) return placesIn(child, rest);
  if (!finalObject(value)) return [{ above: value }];
  return rest.length === 0 ? [{}] : [];
}

/** A verbatim edit was written for one place. In none, or in several, it would mean something else. */
export function requireOnePlace(target: DeclaredBlock, path: Path, mustBeSet = false): void {
  const [place, ...others] = placesAt(target.layerFor(path).block, path);
  const shown = formatPath(path);
  if (others.length > 0) throw misfit(`${shown} is in ${others.length + 1} places, not in one`);
  if (!place || place.above) throw misfit(`what should hold ${shown} is gone, or is computed now`);
  if (mustBeSet && !place.found) throw misfit(`${shown} is gone`);
}

/**
 * A three-way merge at a path. Undefined stands for code that is not there. Tells whether any place has the expected
 * code, and throws EditError if one has neither that nor the new.
 */
export function hasExpected(
  target: DeclaredBlock,
  path: Path,
  expected: Written | undefined,
  written: Written | undefined,
): boolean {
  const { doc, block } = target.layerFor(path);
  const parentType = path.length === 1 ? target.kind : (path.at(-2) ?? '');
  const meaningOf = (code: Block | Expression | undefined) =>
    code && code.kind !== 'block' && isReferenceList(path)
      ? argumentMeaning(parentType, { name: path.at(-1) ?? '', value: code })
      : code && codeMeaning(code);
  const [before, after] = [meaningOf(expected?.syntax), meaningOf(written?.syntax)];
  const places = path.length === 0 ? [{ found: block }] : placesAt(block, path);
  const isOld = ({ found, above }: Place): boolean => {
    const meaning = meaningOf(found);
    if (!above && (meaning === after || meaning === before)) return meaning !== after;
    const code = above ?? found;
    const sides = { expected: expected?.code, written: written?.code, found: code && sourceOf(doc, code) };
    throw clash(formatPath(path) || 'the block', sides);
  };
  return (places.length === 0 ? [{}] : places).map(isOld).includes(true);
}
