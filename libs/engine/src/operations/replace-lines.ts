import { findAttribute, type Block, type Item, type Splice } from '@forkless/hcl';
import { findLines, type Replacement, spliceOf } from '../lines/find-lines';
import { codeLines, fragmentLines, type Line } from '../lines/lines';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { formatPath, type Path } from '../paths';
import { clash, misfit } from './clash';
import { holderOf, selectBlocks } from './site';

/** Finding lines of code takes about as long as parsing this many times their length. */
const LEXING_COST = 3;

interface Subject {
  readonly source: string;
  readonly lines: readonly Line[];
}

/** The one place to change, or undefined if the change is there already. Throws EditError for anything else. */
export function replacementIn<S extends Subject>(
  what: string,
  subjects: readonly S[],
  replacement: Replacement,
  spend: (steps: number) => void,
): { subject: S; splice: Splice; line: number } | undefined {
  const results = subjects.map((subject) => ({ subject, ...findLines(subject.lines, replacement, spend) }));
  const [only, ...others] = results.flatMap(({ subject, old }) => old.map((span) => ({ subject, span })));
  if (others.length > 0)
    throw misfit(`${what} has the lines to replace ${others.length + 1} times, not once`);
  if (only) {
    const { subject, span } = only;
    return { subject, splice: spliceOf(subject.source, subject.lines, span, replacement), line: span[0] + 1 };
  }
  if (results.some(({ isDone }) => isDone)) return undefined;
  const found = likeliestLines(
    subjects.flatMap(({ lines }) => lines),
    replacement.from,
  );
  throw clash(what, { expected: replacement.from, written: replacement.to || undefined, found });
}

/** What stands where the fragment may have stood: as many lines, with the most of its words. */
function likeliestLines(lines: readonly Line[], fragment: string): string | undefined {
  const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];
  const words = new Set(wordsIn(fragment));
  const scores = lines.map(({ text }) => new Set(wordsIn(text).filter((word) => words.has(word))).size);
  const size = fragmentLines(fragment).length;
  let [best, bestEnd, sum] = [0, 0, 0];
  scores.forEach((score, i) => {
    sum += score - (scores[i - size] ?? 0);
    if (sum > best) [best, bestEnd] = [sum, i + 1];
  });
  const likeliest = lines.slice(Math.max(0, bestEnd - size), bestEnd);
  return best === 0 ? undefined : likeliest.map(({ text }) => text).join('\n');
}

/** The arguments or nested blocks at a path. An empty path names the block itself. */
function itemsAt(parent: Block, path: Path): Item[] {
  if (path.length === 0) return [parent];
  const attribute = findAttribute(parent.body, path[0] ?? '');
  if (attribute) return [attribute];
  const { blocks, rest } = selectBlocks(parent, path);
  return blocks.flatMap((block) => {
    const holder = rest.length === 0 ? block : holderOf(block, rest);
    return holder ? itemsAt(holder, rest) : [];
  });
}

export function replaceLines(
  target: DeclaredBlock,
  path: Path,
  replacement: Replacement,
  spend: (steps: number) => void,
): TopBlock[] {
  const layers = path.length === 0 ? target.layers : [target.layerFor(path)];
  const subjects = layers.flatMap((layer) =>
    itemsAt(layer.block, path).map((item) => {
      spend((item.end - item.start) * LEXING_COST);
      return { layer, source: layer.doc.text, lines: codeLines(layer.doc.text, item) };
    }),
  );
  const found = replacementIn(formatPath(path) || 'the block', subjects, replacement, spend);
  found?.subject.layer.edit([found.splice]);
  return found ? [found.subject.layer] : [];
}
