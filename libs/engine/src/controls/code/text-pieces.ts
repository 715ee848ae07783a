import { quote } from '@forkless/hcl';
import { toCode, type Code, type CodeOf } from './code';

/** A string that is too long for a line, as pieces of at most `width` columns for `join` to put together again. */
export function piecesOf(
  text: CodeOf<'literal' | 'template'>,
  width: number,
): { separator: Code; pieces: Code[] } {
  const parts = text.kind === 'literal' ? [String(text.value)] : text.parts;
  const isProse =
    text.kind === 'literal' &&
    String(text.value)
      .split(' ')
      .every((word) => quote(word).length <= width);
  const separator = isProse ? ' ' : '';
  const pieces = parts.flatMap((part) =>
    typeof part === 'string'
      ? packed(isProse ? phrasesOf(part, width) : unitsOf(part, width), separator, width).map(toCode)
      : [part],
  );
  return { separator: toCode(separator), pieces };
}

/** Whole sentences where they fit, and else words. */
function phrasesOf(text: string, width: number): string[] {
  return text
    .split(/(?<=\.) /)
    .flatMap((sentence) => (quote(sentence).length <= width ? [sentence] : sentence.split(' ')));
}

/** Text is cut after punctuation and spaces where that is enough, and else between any two characters. */
function unitsOf(text: string, width: number): string[] {
  return text.split(/(?<=[\s,|/])/).flatMap((unit) => (quote(unit).length <= width ? [unit] : [...unit]));
}

function packed(units: readonly string[], separator: string, width: number): string[] {
  const lines: string[] = [];
  for (const unit of units) {
    const longer = `${lines.at(-1)}${separator}${unit}`;
    if (lines.length > 0 && quote(longer).length <= width) lines[lines.length - 1] = longer;
    else lines.push(unit);
  }
  return lines;
}
