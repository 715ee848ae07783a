import type { Attribute, Block, Body, Expression, HclFile, Item } from './ast';
import { readExpression } from './parse-expression';
import { readTemplate } from './parse-template';
import { TokenReader } from './token-reader';

/** Parses HCL's native syntax. Throws HclSyntaxError at the first fault. */
export function parse(text: string, name = '<input>'): HclFile {
  const reader = new TokenReader(text, name);
  const body = readBody(reader, 0);
  if (reader.token !== 'eof') reader.fail('This "}" closes no block');
  return { name, text, body };
}

/** Parses one expression, as it would stand after `name =`. Blank lines and comments may surround it. */
export function parseExpression(text: string, name = '<expression>'): Expression {
  // A heredoc's closing marker counts only with a line end after it.
  const reader = new TokenReader(`${text}\n`, name);
  while (reader.accept('newline'));
  const expression = readExpression(reader);
  reader.skipsNewlines = true;
  reader.expect('eof', 'the end of the expression');
  return expression;
}

function readBody(reader: TokenReader, start: number): Body {
  const items: Item[] = [];
  const attributes: Attribute[] = [];
  const blocks: Block[] = [];
  const names = new Set<string>();
  for (let token = reader.peek(); token !== 'eof' && token !== '}'; token = reader.peek()) {
    if (reader.accept('newline')) continue;
    const itemStart = reader.start;
    const name = reader.name('an argument or a block');
    if (reader.accept('=')) {
      if (names.has(name)) reader.fail(`The argument "${name}" is set twice`, itemStart);
      names.add(name);
      const value = readExpression(reader);
      const lineEnd = readLineEnd(reader, 'argument');
      const attribute: Attribute = {
        kind: 'attribute',
        start: itemStart,
        end: value.end,
        lineEnd,
        name,
        value,
      };
      attributes.push(attribute);
      items.push(attribute);
    } else {
      const block = readBlock(reader, name, itemStart);
      blocks.push(block);
      items.push(block);
    }
  }
  return { start, end: reader.start, items, attributes, blocks };
}

function readLineEnd(reader: TokenReader, after: string): number {
  if (reader.peek() === 'eof') return reader.end;
  if (!reader.accept('newline')) reader.unexpected(`a new line after the ${after}`);
  return reader.consumed;
}

function readBlock(reader: TokenReader, type: string, start: number): Block {
  const labels: string[] = [];
  while (!reader.accept('{')) labels.push(readLabel(reader));
  const bodyStart = reader.consumed;
  const oneLine = reader.peek() !== 'newline' && reader.token !== 'eof';
  reader.descend();
  const body = oneLine ? readOneLineBody(reader, bodyStart) : readBody(reader, bodyStart);
  reader.ascend();
  if (reader.token === 'eof') reader.fail(`This "${type}" block is never closed with "}"`, bodyStart - 1);
  reader.expect('}', 'the "}" of a one-line block, which holds one argument at most');
  const end = reader.consumed;
  return { kind: 'block', start, end, lineEnd: readLineEnd(reader, 'block'), type, labels, body, oneLine };
}

function readLabel(reader: TokenReader): string {
  if (reader.token !== 'quote') return reader.name('"=", a label or "{"');
  const label = readTemplate(reader, readExpression);
  return label.kind === 'literal'
    ? String(label.value)
    : reader.fail('A label cannot be a template', label.start);
}

function readOneLineBody(reader: TokenReader, start: number): Body {
  const attributes: Attribute[] = [];
  if (reader.token !== '}') {
    const itemStart = reader.start;
    const name = reader.name('an argument or "}"');
    reader.expect('=', '"=": a one-line block cannot hold another block');
    const value = readExpression(reader);
    attributes.push({ kind: 'attribute', start: itemStart, end: value.end, lineEnd: value.end, name, value });
    reader.peek();
  }
  return { start, end: reader.start, items: attributes, attributes, blocks: [] };
}
