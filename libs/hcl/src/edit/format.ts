import { Lexer } from '../syntax/lexer';
import { bracketChange, hasSpaceAfter, type Word } from './spacing';

/** Padding many rows to one enormous row would take memory by the square of the input. */
const MAX_ALIGNED_WIDTH = 1_000;

/** A line as three columns: what leads, what starts at `=`, and a trailing comment. */
interface Row {
  lead: string;
  assignment: string | undefined;
  comment: string | undefined;
  readonly eol: string;
}

/**
 * HCL's canonical layout: spacing, indents, and the alignment of `=` and of trailing comments.
 * Line ends and the text of strings, heredocs and comments stay as they are.
 */
export function format(text: string, unit = '  ', margin = ''): string {
  const lexer = new Lexer(text, '<code>');
  const rows: Row[] = [];
  const levels: number[] = [];
  const bom = text.slice(0, lexer.end);
  let words: Word[] = [];
  do {
    const token = lexer.next();
    if (token !== 'newline' && token !== 'eof') {
      words.push({ token, text: lexer.source() });
      continue;
    }
    const indent = words.length === 0 ? '' : margin + unit.repeat(depthOf(words, levels));
    rows.push(toRow(words, indent, lexer.source()));
    words = [];
  } while (lexer.token !== 'eof');
  align(rows, 'assignment');
  align(rows, 'comment');
  return bom + rows.map((row) => row.lead + row.eol).join('');
}

const netBrackets = (words: readonly Word[]) => words.reduce((net, word) => net + bracketChange(word), 0);

/** A line that opens brackets indents the next by one level, however many it opens. */
function depthOf(words: readonly Word[], levels: number[]): number {
  const net = netBrackets(words);
  if (net > 0) return levels.push(net) - 1;
  for (let closed = -net; closed > 0 && levels.length > 0;) {
    const open = levels.pop() ?? 0;
    if (open > closed) levels.push(open - closed);
    closed -= open;
  }
  return levels.length;
}

function toRow(words: Word[], indent: string, eol: string): Row {
  const last = words.at(-1);
  const endsInComment = words.length > 1 && last?.token === 'comment' && !last.text.startsWith('/*');
  const comment = endsInComment ? words.pop()?.text : undefined;
  const equals = words.findIndex((word, i) => i > 0 && word.token === '=');
  if (equals === -1 || netBrackets(words.slice(equals)) !== 0) {
    return { lead: indent + join(words), assignment: undefined, comment, eol };
  }
  return { lead: indent + join(words.slice(0, equals)), assignment: join(words.slice(equals)), comment, eol };
}

function join(words: readonly Word[]): string {
  let text = '';
  words.forEach((word, i) => {
    const after = words[i + 1];
    text +=
      after && hasSpaceAfter(i > 0 ? words[i - 1] : undefined, word, after) ? `${word.text} ` : word.text;
  });
  return text;
}

/** Made when it is first needed, since that takes as long as parsing a large file. */
let graphemes: Intl.Segmenter | undefined;

function widthOf(text: string): number {
  // Segmenting is slow, and only text beyond the Latin blocks can join characters.
  if (text.length > MAX_ALIGNED_WIDTH || !/[\u0300-\uFFFF]/.test(text)) return text.length;
  graphemes ??= new Intl.Segmenter();
  return Array.from(graphemes.segment(text)).length;
}

/** Appends a column to the leads, lined up over each run of rows that have it. */
function align(rows: readonly Row[], column: 'assignment' | 'comment'): void {
  let run: Row[] = [];
  for (const row of [...rows, undefined]) {
    if (row?.[column] !== undefined) {
      run.push(row);
    } else if (run.length > 0) {
      const widths = run.map(({ lead }) => widthOf(lead));
      const widest = widths.reduce((a, b) => Math.max(a, b));
      const gap = (i: number) => (widest > MAX_ALIGNED_WIDTH ? 0 : widest - (widths[i] ?? 0)) + 1;
      run.forEach((member, i) => (member.lead += ' '.repeat(gap(i)) + member[column]));
      run = [];
    }
  }
}
