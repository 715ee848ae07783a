import type { Attribute, Block, Body, Expression, HclFile, Literal, ObjectItem, Range } from './syntax/ast';
import { Lexer } from './syntax/lexer';

export function findAttribute(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name === name);
}

export function findBlocks(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type === type);
}

export function sourceOf(file: Pick<HclFile, 'text'>, range: Range): string {
  return file.text.slice(range.start, range.end);
}

/** The value of a constant string, number, bool or null; undefined for anything else. */
export function literalValue(expression: Expression): Literal | undefined {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'parens':
      return literalValue(expression.inner);
    case 'unary': {
      const operand = literalValue(expression.operand);
      return expression.operator === '-' && typeof operand === 'number' ? -operand : undefined;
    }
    case 'template': {
      const lines = expression.parts.flatMap((part) => (part.kind === 'text' ? [part.value] : []));
      if (lines.length < expression.parts.length) return undefined;
      return (expression.form === 'indented' ? dedent(lines) : lines).join('');
    }
    default:
      return undefined;
  }
}

function dedent(lines: readonly string[]): string[] {
  const indents = lines.map((line) => line.search(/\S/));
  const least = indents.reduce((low, indent) => (indent === -1 ? low : Math.min(low, indent)), Infinity);
  return lines.map((line, i) => (indents[i] === -1 ? line : line.slice(least)));
}

/** An object item's key, unless it is computed. */
export function objectKey({ key }: ObjectItem): string | undefined {
  const value = key.kind === 'variable' ? key.name : literalValue(key);
  return value === undefined ? undefined : String(value);
}

/** The code's tokens on one line: equal for code that differs only in layout, comments and separators. */
export function codeKey(code: string): string {
  const lexer = new Lexer(`${code}\n`, '<code>');
  let key = '';
  for (let token = lexer.next(); token !== 'eof'; token = lexer.next()) {
    if (token === 'comment' || token === 'newline' || token === ',') continue;
    if (token === 'text') key += `${lexer.source().replace('\r\n', '\n')}\0`;
    else key += `${token === ':' ? '=' : lexer.source().trim()}\0`;
  }
  return key;
}

/** As `codeKey`, for a piece of code in which a separator may matter. */
export function tokenKey(code: string): string {
  const lexer = new Lexer(`${code}\n`, '<code>');
  let key = '';
  for (let token = lexer.next(); token !== 'eof'; token = lexer.next()) {
    if (token !== 'comment' && token !== 'newline')
      key += `${token === 'text' ? lexer.source().replace('\r\n', '\n') : lexer.source().trim()}\0`;
  }
  return key;
}

export function sameCode(a: string, b: string): boolean {
  return a === b || codeKey(a) === codeKey(b);
}
