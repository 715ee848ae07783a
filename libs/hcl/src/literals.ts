import type { Literal } from './syntax/ast';
import { readable } from './syntax/encoding';
import { NAME_PATTERN } from './syntax/lexer';

const IDENTIFIER = new RegExp(`^${NAME_PATTERN}$`, 'u');
/** Printable ASCII, without a quote, a backslash or what starts a template. */
const NEEDS_NO_ESCAPE = /^[ !#&-[\]-~]*$/;

const SHORT_ESCAPES: Record<string, string> = {
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '"': '\\"',
  '\\': '\\\\',
};

export function isIdentifier(text: string): boolean {
  return IDENTIFIER.test(text);
}

const unicodeEscape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

function escapeText(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return text;
  return readable(text)
    .replace(/["\\\p{Cc}\u2028\u2029\uFEFF]/gu, (char) => SHORT_ESCAPES[char] ?? unicodeEscape(char))
    .replace(/[$%](?=[$%]\{)/g, unicodeEscape)
    .replace(/([$%])\{/g, '$1$1{');
}

/** A string literal whose value is exactly `text`: quotes, line ends, `${` and `%{` stay text. */
export function quote(text: string): string {
  return `"${escapeText(text)}"`;
}

/** Text for the inside of a quoted string, which cannot form `${` or `%{` with whatever stands beside it. */
export function quoteFragment(text: string): string {
  return escapeText(text).replace(/^\{|[$%]$/g, unicodeEscape);
}

export function toLiteral(value: Literal | readonly Literal[]): string {
  if (typeof value === 'string') return quote(value);
  return typeof value === 'object' && value !== null ? `[${value.map(toLiteral).join(', ')}]` : String(value);
}

/** An object key, bare where that is possible. */
export function toKey(key: string): string {
  return /^[a-zA-Z_][\w-]*$/.test(key) && key !== 'for' ? key : quote(key);
}
