import { closest, distance } from 'fastest-levenshtein';

const LONGEST_ECHO = 120;

/** A caller's text as a message repeats it: short, on one line, and without what a terminal would act on. */
export function quoted(text: string): string {
  const cut = text.length > LONGEST_ECHO ? `${text.slice(0, LONGEST_ECHO)}...` : text;
  return `'${cut.replace(/[^\x20-\x7e]/g, '?')}'`;
}

export const isSlip = (typed: string, known: string): boolean =>
  distance(typed.slice(0, LONGEST_ECHO), known) <= 2;

export function didYouMean(name: string, known: Iterable<string>, otherwise: string): string {
  const candidates = [...known];
  const typed = name.slice(0, LONGEST_ECHO);
  const whole = candidates.filter((candidate) => typed.length > 3 && candidate.includes(typed));
  return candidates.length > 0
    ? `Did you mean '${closest(typed, whole.length > 0 ? whole : candidates)}'?`
    : otherwise;
}

/** Such as "Unknown rule 'a'. Did you mean 'b'?" */
export const unknownName = (kind: string, name: string, known: Iterable<string>, otherwise = ''): string =>
  `Unknown ${kind} ${quoted(name)}. ${didYouMean(name, known, otherwise)}`.trim();
