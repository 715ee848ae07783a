import { asLines, eolAt, linesOf, type HclFile } from '@forkless/hcl';
import { ConfigFile } from './config-file';
import { TopBlock } from './top-block';

const BLANK_LINE = /^[ \t]*\r?\n/;

export class NativeFile extends ConfigFile {
  constructor(private readonly parsed: HclFile) {
    super(parsed.name);
    for (const block of this.parsed.body.blocks) this.blocks.push(new TopBlock(this, this.parsed, block));
  }

  protected styled(anchor: TopBlock, code: string): string {
    return asLines(this.parsed, anchor.original.end, '', code);
  }

  render(): string {
    const { text } = this.parsed;
    const output = new Lines();
    let at = 0;
    for (const top of this.blocks.filter(({ added }) => !added)) {
      const { start, end } = linesOf(this.parsed, top.original);
      const eol = eolAt(this.parsed, top.original.end);
      const followers = this.followers.get(top) ?? [];
      output.write(text.slice(at, start));
      at = end;
      top.line = output.line;
      if (!top.removed) output.write(top.text);
      for (const follower of followers.filter(({ removed }) => !removed)) {
        output.leaveBlankLine(eol);
        output.write(commentsAbove(follower));
        follower.line = output.line;
        output.write(follower.text);
      }
      if (top.removed && output.afterBlankLine) {
        at += BLANK_LINE.exec(text.slice(at))?.[0].length ?? 0;
        if (at === text.length) output.dropBlankLine();
      }
    }
    output.write(text.slice(at));
    return output.text();
  }
}

function commentsAbove({ originalDoc, original }: TopBlock): string {
  return originalDoc.text.slice(0, linesOf(originalDoc, original).start);
}

/** Text being written, which knows its line and how it ends. */
class Lines {
  line = 1;
  private readonly pieces: string[] = [];
  /** Enough of the end to tell a blank line. The start of a file counts as one. */
  private tail = '\n\n';

  get afterBlankLine(): boolean {
    return /\n\r?\n$/.test(this.tail);
  }

  write(text: string): void {
    this.pieces.push(text);
    if (text !== '\uFEFF') this.tail = (this.tail + text.slice(-3)).slice(-3);
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.line++;
  }

  leaveBlankLine(eol: string): void {
    while (!this.afterBlankLine) this.write(eol);
  }

  dropBlankLine(): void {
    this.pieces.push(
      this.pieces
        .splice(0)
        .join('')
        .replace(/\r?\n$/, ''),
    );
  }

  text(): string {
    return this.pieces.join('');
  }
}
