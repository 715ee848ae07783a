import { indexOfBadByte, NOT_UTF8 } from './encoding';
import { HclSyntaxError } from './syntax-error';

const SINGLE = ['(', ')', '[', ']', ',', '?', '+', '-', '*', '%', '=', '!', '<', '>', ':', '.', '/'] as const;
const MULTIPLE = ['==', '=>', '!=', '<=', '>=', '&&', '||', '::', '...'] as const;

export type Token =
  | (typeof SINGLE)[number]
  | (typeof MULTIPLE)[number]
  | '{'
  | '}'
  | '${'
  | '%{'
  | 'sequenceEnd'
  | 'quote'
  | 'quoteEnd'
  | 'heredoc'
  | 'heredocEnd'
  | 'text'
  | 'name'
  | 'number'
  | 'comment'
  | 'newline'
  | 'eof';

const byFirstCode = <T>(pick: (char: string) => T) =>
  Array.from({ length: 128 }, (_, code) => pick(String.fromCharCode(code)));
const SINGLE_BY_CODE = byFirstCode((char) => SINGLE.find((token) => token === char));
const MULTIPLE_BY_CODE = byFirstCode((char) => MULTIPLE.filter((token) => token.startsWith(char)));
const NAME_CODES = Uint8Array.from(byFirstCode((char) => (/[\w-]/.test(char) ? 1 : 0)));

// Unicode came to allow the joiners and these dots in names after HCL had fixed its tables.
export const NAME_PATTERN = '[\\p{ID_Start}_](?:(?![\\u200C\\u30FB\\uFF65\\u200D])[\\p{ID_Continue}-])*';
const NAME = new RegExp(NAME_PATTERN, 'uy');
const DIGITS = /\.*(?:[eE][+-]?)?\d+/y;
const HEREDOC = new RegExp(`<<-?(${NAME_PATTERN})\\r?\\n`, 'uy');
const ESCAPE =
  /\\(?:[nrt"\\]|u(?![dD][89a-fA-F])[\da-fA-F]{4}|U00(?!00[dD][89a-fA-F])(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y;

const [TAB, LF, CR, SPACE, QUOTE, HASH, DOLLAR, PERCENT] = [9, 10, 13, 32, 34, 35, 36, 37];
const [STAR, SLASH, LESS, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, TILDE] = [42, 47, 60, 92, 123, 125, 126];

/** A pair of braces, a string or a heredoc that the lexer is inside. */
interface Enclosure {
  readonly kind: 'brace' | 'sequence' | 'quoted' | 'heredoc';
  readonly start: number;
  readonly marker: string;
}

/** Yields one token at a time into its own fields, so that scanning allocates next to nothing. */
export class Lexer {
  token: Token = 'eof';
  start = 0;
  end: number;
  private readonly enclosures: Enclosure[] = [];
  private template: Enclosure | undefined;

  constructor(
    readonly text: string,
    readonly file: string,
    from = text.startsWith('\uFEFF') ? 1 : 0,
  ) {
    this.end = from;
  }

  next(): Token {
    this.start = this.end;
    if (this.template === undefined) return (this.token = this.scanCode());
    return (this.token = this.scanTemplate(this.template));
  }

  source(): string {
    return this.text.slice(this.start, this.end);
  }

  fail(reason: string, offset = this.start): never {
    throw new HclSyntaxError(this.file, this.text, offset, reason);
  }

  private take(token: Token, length: number): Token {
    this.end = this.start + length;
    return token;
  }

  private enter(kind: Enclosure['kind'], marker = ''): void {
    const enclosure = { kind, start: this.start, marker };
    this.enclosures.push(enclosure);
    this.template = kind === 'quoted' || kind === 'heredoc' ? enclosure : undefined;
  }

  private leave(): Enclosure['kind'] | undefined {
    const left = this.enclosures.pop();
    const enclosure = this.enclosures.at(-1);
    this.template = enclosure?.kind === 'quoted' || enclosure?.kind === 'heredoc' ? enclosure : undefined;
    return left?.kind;
  }

  private lengthOf(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex - at : 0;
  }

  private scanCode(): Token {
    const { text } = this;
    let at = this.start;
    let code = 0;
    while (at < text.length && ((code = text.charCodeAt(at)) === SPACE || code === TAB)) at++;
    this.start = at;
    if (at >= text.length) return this.take('eof', 0);
    if (code === LF) return this.take('newline', 1);
    if (code >= 48 && code <= 57) return this.scanNumber();
    if (code >= 128 || (code > 57 && NAME_CODES[code] === 1)) return this.scanName();

    const following = text.charCodeAt(at + 1);
    if (code === QUOTE || code === OPEN_BRACE) {
      this.enter(code === QUOTE ? 'quoted' : 'brace');
      return this.take(code === QUOTE ? 'quote' : '{', 1);
    }
    if (code === CLOSE_BRACE) return this.take(this.leave() === 'sequence' ? 'sequenceEnd' : '}', 1);
    if (code === CR && following === LF) return this.take('newline', 2);
    if (code === HASH || (code === SLASH && (following === SLASH || following === STAR))) {
      return this.scanComment(code === SLASH && following === STAR);
    }
    if (code === TILDE && following === CLOSE_BRACE && this.leave() === 'sequence') {
      return this.take('sequenceEnd', 2);
    }
    if (code === LESS && following === LESS) return this.scanHeredocStart();
    for (const token of MULTIPLE_BY_CODE[code] ?? []) {
      if (following === token.charCodeAt(1) && text.startsWith(token, at))
        return this.take(token, token.length);
    }
    return this.take(SINGLE_BY_CODE[code] ?? this.failOnCharacter(), 1);
  }

  private failOnCharacter(): never {
    const code = this.text.codePointAt(this.start) ?? 0;
    if (indexOfBadByte(String.fromCodePoint(code)) === 0) this.fail(NOT_UTF8);
    if (code === 39) this.fail('Strings take double quotes, not single ones');
    if (code === CR) this.fail('A carriage return must be followed by a line feed');
    const shown = code > SPACE && code < 127 ? `"${String.fromCharCode(code)}"` : undefined;
    this.fail(
      `The character ${shown ?? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`} is not valid here`,
    );
  }

  private scanName(): Token {
    const { text, start } = this;
    let at = start;
    let code = 0;
    while (at < text.length && (code = text.charCodeAt(at)) < 128 && NAME_CODES[code] === 1) at++;
    return this.take('name', code < 128 ? at - start : this.lengthOf(NAME, start) || this.failOnCharacter());
  }

  /** As greedy as HCL's own scanner, which reads `1.2.3` as one faulty number. */
  private scanNumber(): Token {
    let at = this.start;
    for (let more = 1; more > 0; at += more) more = this.lengthOf(DIGITS, at);
    return this.take('number', at - this.start);
  }

  private scanComment(inline: boolean): Token {
    const { text, start } = this;
    if (inline) {
      const close = text.indexOf('*/', start + 2);
      if (close === -1) this.fail('This comment is never closed with */');
      return this.take('comment', close + 2 - start);
    }
    const lineEnd = text.indexOf('\n', start);
    if (lineEnd === -1) return this.take('comment', text.length - start);
    return this.take('comment', lineEnd - start - (text.charCodeAt(lineEnd - 1) === CR ? 1 : 0));
  }

  private scanHeredocStart(): Token {
    HEREDOC.lastIndex = this.start;
    const found = HEREDOC.exec(this.text) ?? this.fail('A heredoc starts with <<NAME and then a new line');
    this.enter('heredoc', found[1]);
    return this.take('heredoc', found[0].length);
  }

  private scanTemplate(enclosure: Enclosure): Token {
    const { text, start } = this;
    const quoted = enclosure.kind === 'quoted';
    let at = start;
    if (!quoted && this.scanHeredocEnd(enclosure)) return 'heredocEnd';
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > PERCENT && code !== BACKSLASH) continue;
      if (code === DOLLAR || code === PERCENT) {
        const following = text.charCodeAt(at + 1);
        if (following === code && text.charCodeAt(at + 2) === OPEN_BRACE) at += 2;
        if (following !== OPEN_BRACE) continue;
        if (at > start) return this.take('text', at - start);
        this.enter('sequence');
        return this.take(code === DOLLAR ? '${' : '%{', text.charCodeAt(at + 2) === TILDE ? 3 : 2);
      } else if (!quoted) {
        if (code === LF) return this.take('text', at + 1 - start);
        if (code === CR && text.charCodeAt(at + 1) !== LF)
          this.fail('A carriage return must be followed by a line feed', at);
      } else if (code === QUOTE) {
        if (at > start) return this.take('text', at - start);
        this.leave();
        return this.take('quoteEnd', 1);
      } else if (code === BACKSLASH) {
        at +=
          (this.lengthOf(ESCAPE, at) ||
            this.fail('This is no valid escape; write \\\\ for a backslash', at)) - 1;
      } else if (code === LF || code === CR) break;
    }
    const reason = quoted
      ? 'This string is not closed on its line'
      : `No line holds this heredoc's closing ${enclosure.marker}`;
    this.fail(reason, enclosure.start);
  }

  private scanHeredocEnd({ marker }: Enclosure): boolean {
    const { text, start } = this;
    if (text.charCodeAt(start - 1) !== LF) return false;
    const lineEnd = text.indexOf('\n', start);
    const line = lineEnd === -1 ? '' : text.slice(start, lineEnd);
    if (!line.includes(marker) || /\P{White_Space}/u.test(line.replace(marker, ''))) return false;
    this.leave();
    this.end = text.charCodeAt(lineEnd - 1) === CR ? lineEnd - 1 : lineEnd;
    return true;
  }
}

/** Every token of the text, comments and line ends too, ending with `eof`. */
export function tokenize(text: string): { token: Token; start: number; end: number }[] {
  const lexer = new Lexer(text, '<code>');
  const tokens = [];
  do tokens.push({ token: lexer.next(), start: lexer.start, end: lexer.end });
  while (lexer.token !== 'eof');
  return tokens;
}
