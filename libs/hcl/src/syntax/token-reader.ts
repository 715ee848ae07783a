import { Lexer, type Token } from './lexer';

/** How deep blocks, brackets and templates may nest. It keeps hostile input from exhausting the stack. */
export const MAX_NESTING = 256;

const DESCRIPTIONS: Partial<Record<Token, string>> = {
  eof: 'the end of the file',
  newline: 'the end of the line',
  quote: 'a string',
  heredoc: 'a heredoc',
};

/** The lexer as the parser sees it: without comments, and without line ends inside brackets. */
export class TokenReader extends Lexer {
  /** Where the last consumed token ended. */
  consumed = 0;
  skipsNewlines = false;
  private depth = 0;

  constructor(text: string, file: string) {
    super(text, file);
    this.next();
  }

  peek(): Token {
    let { token } = this;
    while (token === 'comment' || (token === 'newline' && this.skipsNewlines)) token = this.next();
    return token;
  }

  advance(): void {
    this.consumed = this.end;
    this.next();
  }

  accept(token: Token): boolean {
    if (this.peek() !== token) return false;
    this.advance();
    return true;
  }

  expect(token: Token, wanted?: string): void {
    if (!this.accept(token)) this.unexpected(wanted ?? `"${token}"`);
  }

  acceptKeyword(word: string): boolean {
    return this.peek() === 'name' && this.source() === word && this.accept('name');
  }

  name(wanted: string): string {
    if (this.peek() !== 'name') this.unexpected(wanted);
    const name = this.source();
    this.advance();
    return name;
  }

  unexpected(wanted: string): never {
    this.fail(
      `Expected ${wanted}, but found ${DESCRIPTIONS[this.token] ?? `"${this.source().slice(0, 40)}"`}`,
    );
  }

  /** Consumes an opening token. Returns what `close` needs to restore the outer treatment of line ends. */
  open(skipsNewlines: boolean): boolean {
    const outer = this.skipsNewlines;
    this.advance();
    this.skipsNewlines = skipsNewlines;
    return outer;
  }

  close(token: Token, outer: boolean, wanted?: string): void {
    this.expect(token, wanted);
    this.skipsNewlines = outer;
  }

  descend(): void {
    if (++this.depth > MAX_NESTING)
      this.fail(`The code nests deeper than the limit of ${MAX_NESTING} levels`);
  }

  ascend(): void {
    this.depth--;
  }
}
