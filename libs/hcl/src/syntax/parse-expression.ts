import type { Expression, ObjectItem } from './ast';
import type { Token } from './lexer';
import { readLoopHead, readTemplate } from './parse-template';
import type { TokenReader } from './token-reader';

const LEVELS: Token[][] = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.flatMap((tokens, level) => tokens.map((token) => [token, level + 1])),
);
const VALID_NUMBER = /^\d+(?:\.\d*)?(?:[eE][+-]?\d{1,9})?$/;
const EXACT_DIGITS = 15;

export function readExpression(reader: TokenReader): Expression {
  reader.descend();
  let result = readBinary(reader, 1);
  if (reader.accept('?')) {
    const whenTrue = readExpression(reader);
    reader.expect(':', 'the ":" of a conditional');
    const whenFalse = readExpression(reader);
    const { start } = result;
    result = { kind: 'conditional', start, end: whenFalse.end, condition: result, whenTrue, whenFalse };
  }
  reader.ascend();
  return result;
}

function readBinary(reader: TokenReader, lowest: number): Expression {
  let left = readOperand(reader);
  for (;;) {
    const operator = reader.peek();
    const level = operator === 'newline' ? 0 : (PRECEDENCE.get(operator) ?? 0);
    if (level < lowest) return left;
    reader.advance();
    const right = readBinary(reader, level + 1);
    left = { kind: 'binary', start: left.start, end: right.end, operator, left, right };
  }
}

function readOperand(reader: TokenReader): Expression {
  let object = readTerm(reader);
  const { start } = object;
  let inDottedSplat = false;
  for (;;) {
    if (reader.peek() === '[') {
      object = readIndex(reader, object);
      inDottedSplat = false;
    } else if (!reader.accept('.')) {
      return object;
    } else if (reader.peek() === 'number') {
      if (reader.source().includes('.')) reader.fail('Chained indexes need brackets, as in [0][1]');
      const key = readNumber(reader);
      object = { kind: 'index', start, end: key.end, object, key };
    } else if (!inDottedSplat && reader.accept('*')) {
      object = { kind: 'splat', start, end: reader.consumed, object, dotted: true };
      inDottedSplat = true;
    } else {
      const name = reader.name('an attribute name after the dot');
      object = { kind: 'attr', start, end: reader.consumed, object, name };
    }
  }
}

function readIndex(reader: TokenReader, object: Expression): Expression {
  const { start } = object;
  const outer = reader.open(reader.skipsNewlines);
  if (reader.accept('*')) {
    reader.expect(']');
    return { kind: 'splat', start, end: reader.consumed, object };
  }
  reader.skipsNewlines = true;
  const key = readExpression(reader);
  reader.close(']', outer);
  return { kind: 'index', start, end: reader.consumed, object, key };
}

function readTerm(reader: TokenReader): Expression {
  const token = reader.peek();
  const { start } = reader;
  switch (token) {
    case 'name':
      return readNamed(reader);
    case 'quote':
    case 'heredoc':
      return readTemplate(reader, readExpression);
    case 'number':
      return readNumber(reader);
    case '[':
      return readTuple(reader);
    case '{':
      return readObject(reader);
    case '(': {
      const outer = reader.open(true);
      const inner = readExpression(reader);
      reader.close(')', outer);
      return { kind: 'parens', start, end: reader.consumed, inner };
    }
    case '-':
    case '!': {
      reader.advance();
      reader.descend();
      const operand = readOperand(reader);
      reader.ascend();
      return { kind: 'unary', start, end: operand.end, operator: token, operand };
    }
    default:
      return reader.unexpected('an expression');
  }
}

function readNumber(reader: TokenReader): Expression {
  const { start, end } = reader;
  const source = reader.source();
  if (!VALID_NUMBER.test(source)) reader.fail('This is no valid number');
  reader.advance();
  return {
    kind: 'literal',
    start,
    end,
    value: Number(source),
    ...(source.length > EXACT_DIGITS && { source }),
  };
}

function readNamed(reader: TokenReader): Expression {
  const { start, end } = reader;
  let name = reader.name('a name');
  if (reader.peek() !== '(' && reader.token !== '::') {
    if (name === 'true' || name === 'false') return { kind: 'literal', start, end, value: name === 'true' };
    return name === 'null'
      ? { kind: 'literal', start, end, value: null }
      : { kind: 'variable', start, end, name };
  }
  while (reader.accept('::')) name += `::${reader.name('a function name')}`;
  if (reader.peek() !== '(') reader.unexpected('"("');
  const outer = reader.open(true);
  const args = readList(reader, ')');
  const expands = args.at(-1)?.end === reader.consumed && reader.accept('...');
  reader.close(')', outer, '"," or ")"');
  return { kind: 'call', start, end: reader.consumed, name, args, expands };
}

function readList(reader: TokenReader, closer: Token): Expression[] {
  const items: Expression[] = [];
  while (reader.peek() !== closer) {
    items.push(readExpression(reader));
    if (!reader.accept(',')) break;
  }
  return items;
}

function readTuple(reader: TokenReader): Expression {
  const { start } = reader;
  const outer = reader.open(true);
  if (reader.acceptKeyword('for')) return readFor(reader, start, ']', outer);
  const items = readList(reader, ']');
  reader.close(']', outer, '"," or "]"');
  return { kind: 'tuple', start, end: reader.consumed, items };
}

function readObject(reader: TokenReader): Expression {
  const { start } = reader;
  const outer = reader.open(true);
  if (reader.acceptKeyword('for')) return readFor(reader, start, '}', outer);
  reader.skipsNewlines = false;
  const items: ObjectItem[] = [];
  while (reader.peek() !== '}') {
    if (reader.accept('newline')) continue;
    const key = readExpression(reader);
    if (!reader.accept(':')) reader.expect('=', '"=" after the key');
    const value = readExpression(reader);
    items.push({ start: key.start, end: value.end, key, value });
    if (!reader.accept('newline') && !reader.accept(',')) break;
  }
  reader.close('}', outer, '",", a new line or "}"');
  return { kind: 'object', start, end: reader.consumed, items };
}

function readFor(reader: TokenReader, start: number, closer: ']' | '}', outer: boolean): Expression {
  const { keyName, valueName, collection } = readLoopHead(reader, readExpression);
  reader.expect(':', '":" after the collection');
  let key: Expression | undefined;
  if (closer === '}') {
    key = readExpression(reader);
    reader.expect('=>');
  }
  const value = readExpression(reader);
  const grouped = closer === '}' && reader.accept('...');
  const condition = reader.acceptKeyword('if') ? readExpression(reader) : undefined;
  reader.close(closer, outer);
  return {
    kind: 'for',
    start,
    end: reader.consumed,
    keyName,
    valueName,
    collection,
    key,
    grouped,
    value,
    condition,
  };
}
