import type { Token } from '../syntax/lexer';

export interface Word {
  readonly token: Token;
  readonly text: string;
}

const OPENERS = new Set<Token>(['(', '[', '{', '${', '%{']);
const CLOSERS = new Set<Token>([')', ']', '}', 'sequenceEnd']);
const NONE_AFTER = new Set<Token>(['.', 'text', 'quote', 'heredoc', '::']);
const NONE_BEFORE = new Set<Token>(['.', ',', '...', 'text', 'quoteEnd', 'heredocEnd', '::']);
const BEFORE_A_SIGN = new Set('( [ { = : , ? + - * / % == != < <= > >= && || !'.split(' '));

export function bracketChange({ token }: Word): number {
  return OPENERS.has(token) ? 1 : CLOSERS.has(token) ? -1 : 0;
}

/** Whether canonical HCL has a space between `word` and `after`. */
export function hasSpaceAfter(before: Word | undefined, word: Word, after: Word): boolean {
  const [left, right] = [word.token, after.token];
  if ((left === 'name' && right === '(') || NONE_AFTER.has(left) || NONE_BEFORE.has(right)) return false;
  if (left === ',' || (word.text === 'in' && before?.token === 'name')) return true;
  if (right === '[' && (left === 'name' || left === 'number' || CLOSERS.has(left))) return false;
  if (left === '!') return false;
  if (left === '-') return before !== undefined && !BEFORE_A_SIGN.has(before.token);
  if (left === '{' || right === '}') return !(left === '{' && right === '}');
  if (left === '${' || left === '%{') return right === '{';
  if (left === '}' && right === 'sequenceEnd') return true;
  if (left === 'sequenceEnd' && (right === '${' || right === '%{')) return false;
  return !OPENERS.has(left) && !CLOSERS.has(right);
}
