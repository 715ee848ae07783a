import { readable } from '@forkless/hcl';
import { EditError } from '../errors';

const MAX_SHOWN = 400;

const CURE = 'Bring the rule up to date with this version, or limit its entry to other versions';

/** On one line. Of long code, the part around its first difference from `other`. */
function shown(code: string | undefined, other = ''): string {
  if (code === undefined) return 'nothing';
  const [line = '', otherLine = ''] = [code, other].map((each) => readable(each).trim().replace(/\s+/g, ' '));
  if (line.length <= MAX_SHOWN) return `\`${line}\``;
  let same = 0;
  while (same < line.length && line[same] === otherLine[same]) same++;
  const start = Math.max(0, Math.min(same - MAX_SHOWN / 4, line.length - MAX_SHOWN));
  const rest = start + MAX_SHOWN < line.length ? '...' : '';
  return `\`${start > 0 ? '...' : ''}${readable(line.slice(start, start + MAX_SHOWN))}${rest}\``;
}

/** The three sides of a merge. Undefined stands for code that is not there. */
interface Sides {
  readonly expected: string | undefined;
  readonly written: string | undefined;
  readonly found: string | undefined;
}

export function clash(what: string, { expected, written, found }: Sides): EditError {
  const action = written === undefined ? 'removes it' : `writes ${shown(written, expected)}`;
  return new EditError(
    `${what} has changed. The rule expects ${shown(expected, found)} and ${action}, but the module has ${shown(found, expected)}. ${CURE}`,
  );
}

/** For code that is not as the rule expects in some other way. */
export const misfit = (why: string): EditError => new EditError(`${why}. ${CURE}`);
