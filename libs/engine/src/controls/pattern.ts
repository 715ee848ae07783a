/** Terraform runs a pattern as RE2, and we run it on JavaScript's engine, which backtracks. */
const ESCAPE = String.raw`\\[dDwWsSnt!-/:-@[-\x60{-~]`;
const CLASS = String.raw`\[\^?(?!\])(?:(?!-\\[dDwWsS])[^\\[\]]|${ESCAPE})+\]`;
const COUNT = String.raw`(?:0|[1-9]\d{0,2})`;
const REPEAT = String.raw`(?:[*+?]|\{${COUNT}(?:,${COUNT}?)?\})\??`;
/** One piece of what both engines read alike, with its repeat. */
const PIECE = new RegExp(
  String.raw`(\((?:\?:)?|[|^$]|\\[bB])|(${ESCAPE}|${CLASS}|[^\\[\]{}(|^$*+?])(${REPEAT})?`,
  'gy',
);

/** A run up to a separator can end in one place only, so it costs no more than the separator. */
const FIELD = /\[\^([:/])\][*+]\1(?![*+?{])/g;

const MAX_LENGTH = 1000;
const MAX_STEPS = 5_000_000;
/** A pattern must be cheap on a text as long as a usual name. */
const USUAL_LENGTH = 32;

const withoutFlag = (pattern: string): string => pattern.replace(/^\(\?i\)/, '');
export const compilePattern = (pattern: string): RegExp =>
  new RegExp(withoutFlag(pattern), pattern.startsWith('(?i)') ? 'i' : '');

/** A bound on the ways to try the pattern on a text of this length. */
function stepsOf(pattern: string, length: number): number {
  const alternatives = [1];
  let [steps, repeats] = [length + 1, 1];
  for (const [, mark, piece, repeat = ''] of withoutFlag(pattern).replace(FIELD, '$1').matchAll(PIECE)) {
    if (mark?.startsWith('(')) alternatives.push(1);
    if (mark === '|') alternatives.push((alternatives.pop() ?? 1) + 1);
    if (piece === ')') steps *= alternatives.pop() ?? 1;
    if (repeat.startsWith('?')) steps *= 2;
    else if (repeat && piece === ')') return Infinity;
    else if (/[*+,]/.test(repeat)) steps *= (length + ++repeats) / repeats;
  }
  return steps * (alternatives.pop() ?? 1);
}

/** Why a user's pattern is not taken. */
export function patternProblem(pattern: string): string | undefined {
  if (pattern.length > MAX_LENGTH) return `A pattern holds at most ${MAX_LENGTH} characters.`;
  const unread = withoutFlag(pattern).replace(PIECE, '');
  if (unread) {
    return `The pattern is not understood from ${JSON.stringify(unread.slice(0, 20))} on. Use characters, classes, groups, anchors, repeats and a leading (?i), and put \\ before a bracket that is meant as text.`;
  }
  try {
    compilePattern(pattern);
  } catch {
    return 'The pattern is not a regular expression. Check its brackets and ranges.';
  }
  if (stepsOf(pattern, USUAL_LENGTH) <= MAX_STEPS) return undefined;
  return 'The pattern could take too long to match. Repeat only single characters and classes, at most five of them, or split it with `all` or `any`.';
}

/** Undefined where only Terraform can tell: the text is too long for this pattern, or the engines could disagree on it. */
export function matchesPattern(pattern: string, text: string, maxSteps = MAX_STEPS): boolean | undefined {
  if (/[^\t\n -~]/.test(pattern + text) || stepsOf(pattern, text.length) > maxSteps) return undefined;
  return patternProblem(pattern) ? undefined : compilePattern(pattern).test(text);
}
