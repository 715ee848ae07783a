import type { Expression, TemplatePart } from './ast';
import { indexOfBadByte, NOT_UTF8 } from './encoding';
import type { TokenReader } from './token-reader';

type ReadExpression = (reader: TokenReader) => Expression;

const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

function decode(raw: string, quoted: boolean): string {
  const text = raw.includes('{') ? raw.replace(/([$%])\1\{/g, '$1{') : raw;
  if (!quoted || !text.includes('\\')) return text;
  return text.replace(
    /\\(u.{4}|U.{8}|.)/g,
    (_, escape: string) => ESCAPED[escape] ?? String.fromCodePoint(parseInt(escape.slice(1), 16)),
  );
}

export function readLoopHead(reader: TokenReader, readExpression: ReadExpression) {
  const first = reader.name('a variable name after "for"');
  const second = reader.accept(',') ? reader.name('a second variable name') : undefined;
  if (!reader.acceptKeyword('in')) reader.unexpected('"in"');
  const collection = readExpression(reader);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

/** A quoted string or heredoc. A quoted one that is only text comes back as a literal. */
export function readTemplate(reader: TokenReader, readExpression: ReadExpression): Expression {
  const { start } = reader;
  const heredocForm = reader.text[start + 2] === '-' ? 'indented' : 'heredoc';
  const form = reader.token === 'quote' ? 'quoted' : heredocForm;
  const outer = reader.open(true);
  const { parts } = readParts(reader, readExpression, form === 'quoted', []);
  reader.close(form === 'quoted' ? 'quoteEnd' : 'heredocEnd', outer);
  const end = reader.consumed;
  const [first] = parts;
  if (form === 'quoted' && parts.length <= 1 && (first === undefined || first.kind === 'text')) {
    return { kind: 'literal', start, end, value: first?.value ?? '' };
  }
  const { text } = reader;
  const isPlain = (part: TemplatePart) =>
    part.kind === 'text' ||
    (part.kind === 'interpolation' && text[part.start + 2] !== '~' && text[part.end - 2] !== '~');
  if (parts.every(isPlain)) return { kind: 'template', start, end, form, parts };
  return { kind: 'template', start, end, form, parts, source: text.slice(start, end) };
}

/** Reads up to the template's end or, inside a directive, past the one of `closers` that ends it. */
function readParts(
  reader: TokenReader,
  readExpression: ReadExpression,
  quoted: boolean,
  closers: readonly string[],
): { parts: TemplatePart[]; closer?: string } {
  const parts: TemplatePart[] = [];
  for (;;) {
    const { start, end, token } = reader;
    if (token === 'text') {
      const raw = reader.source();
      const bad = indexOfBadByte(raw);
      if (bad !== -1) reader.fail(NOT_UTF8, start + bad);
      parts.push({ kind: 'text', start, end, value: decode(raw, quoted) });
      reader.advance();
    } else if (reader.accept('${')) {
      const inner = readExpression(reader);
      reader.expect('sequenceEnd', 'the "}" that ends the interpolation');
      parts.push({ kind: 'interpolation', start, end: reader.consumed, inner });
    } else if (reader.accept('%{')) {
      const word = reader.name('"if", "else", "endif", "for" or "endfor"');
      if (closers.includes(word)) {
        reader.expect('sequenceEnd', '"}"');
        return { parts, closer: word };
      }
      if (word !== 'if' && word !== 'for') reader.fail(`The directive "${word}" is not valid here`, start);
      reader.descend();
      parts.push(readDirective(reader, readExpression, quoted, word, start));
      reader.ascend();
    } else {
      if (closers.length > 0) reader.fail(`The template ends before its %{ ${closers.at(-1)} }`);
      return { parts };
    }
  }
}

function readDirective(
  reader: TokenReader,
  readExpression: ReadExpression,
  quoted: boolean,
  word: 'if' | 'for',
  start: number,
): TemplatePart {
  if (word === 'for') {
    const head = readLoopHead(reader, readExpression);
    reader.expect('sequenceEnd', '"}"');
    const { parts } = readParts(reader, readExpression, quoted, ['endfor']);
    return { kind: 'loop', start, end: reader.consumed, ...head, parts };
  }
  const condition = readExpression(reader);
  reader.expect('sequenceEnd', '"}"');
  const { parts: whenTrue, closer } = readParts(reader, readExpression, quoted, ['else', 'endif']);
  const whenFalse = closer === 'else' ? readParts(reader, readExpression, quoted, ['endif']).parts : [];
  return { kind: 'if', start, end: reader.consumed, condition, whenTrue, whenFalse };
}
