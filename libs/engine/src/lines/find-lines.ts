import type { Splice } from '@forkless/hcl';
import { fragmentLines, type Line, lineKey } from './lines';

export interface Replacement {
  readonly from: string;
  readonly to: string;
}

/** The lines from `first` up to `end`, by their numbers from 0. */
type Span = readonly [first: number, end: number];

/** Code is found whatever its layout, comments and blank lines. Text is found only as it is. */
function spansOf(lines: readonly Line[], fragment: string, spend: (steps: number) => void): Span[] {
  const wanted = fragmentLines(fragment);
  const keys = lines.some(({ key }) => key !== undefined) ? wanted.map(lineKey) : undefined;
  const endFrom = (first: number): number | undefined => {
    let at = first;
    let next = 0;
    for (; next < wanted.length;) {
      const line = lines[at];
      if ((!line || line.key !== undefined) && keys?.[next] === '') next++;
      else if (line?.key === '' && at > first) at++;
      else if (line && (line.key === undefined ? line.text === wanted[next] : line.key === keys?.[next])) {
        at++;
        next++;
      } else break;
    }
    spend(at - first + next + 1);
    return next === wanted.length && at > first ? at : undefined;
  };
  return lines.flatMap((_, first): Span[] => {
    const end = endFrom(first);
    return end === undefined ? [] : [[first, end]];
  });
}

/** Where the old lines are, other than as part of the new ones; and whether the new ones are there. */
export function findLines(
  lines: readonly Line[],
  { from, to }: Replacement,
  spend: (steps: number) => void = () => undefined,
): { old: Span[]; isDone: boolean } {
  const done = spansOf(lines, to, spend);
  const found = spansOf(lines, from, spend);
  spend(done.length * found.length);
  const old = found.filter(([first, end]) => !done.some((span) => span[0] <= first && end <= span[1]));
  return { old, isDone: done.length > 0 || to === '' };
}

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? '';

/** Puts the new lines in place of a span, with the line ends and, for code, the indent that it has. */
export function spliceOf(
  source: string,
  lines: readonly Line[],
  [first, end]: Span,
  { from, to }: Replacement,
): Splice {
  const old = lines.slice(first, end);
  const [start, stop] = [old[0]?.start ?? 0, old.at(-1)?.end ?? 0];
  if (to === '') return { start, end: lines[end]?.start ?? stop, text: '' };
  const isCode = old.every(({ key }) => key !== undefined) && !to.includes('<<');
  const margin = isCode ? indentOf(old[0]?.text).slice(indentOf(from).length) : '';
  const lineEnd = source.indexOf('\n', start);
  const eol = source[(lineEnd === -1 ? source.lastIndexOf('\n') : lineEnd) - 1] === '\r' ? '\r\n' : '\n';
  return {
    start,
    end: stop,
    text: fragmentLines(to)
      .map((line) => line && margin + line)
      .join(eol),
  };
}
