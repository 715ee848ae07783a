import {
  quoteFragment,
  sourceOf,
  tokenize,
  parseExpression,
  walk,
  type Expression,
  type HclFile,
  type TemplatePart,
} from '@forkless/hcl';

/** The expression with the same meaning on one line, where it can be nested in any other. */
export function oneLine(file: Pick<HclFile, 'text'>, expression: Expression): string {
  const source = sourceOf(file, expression);
  if (!/\n|\/\*/.test(source)) return source;
  const text = `${source}\n`;
  const { itemEnds, heredocText } = landmarks(text);
  const tokens = tokenize(text);
  let line = '';
  let previousEnd = 0;
  let needsComma = false;
  for (const { token, start, end } of tokens) {
    if (token === 'comment' || token === 'newline' || token === 'eof') continue;
    if (needsComma && token !== ',') line += ',';
    if (start > previousEnd) line += ' ';
    line +=
      token === 'heredoc' || token === 'heredocEnd'
        ? '"'
        : (heredocText.get(start) ?? text.slice(start, end));
    previousEnd = end;
    needsComma = itemEnds.has(end);
  }
  return line;
}

/** Where an object's items end, since a line end may be all that parts them; and heredoc text, quoted. */
function landmarks(text: string): { itemEnds: Set<number>; heredocText: Map<number, string> } {
  const itemEnds = new Set<number>();
  const heredocText = new Map<number, string>();
  walk(parseExpression(text), (node) => {
    if (node.kind === 'object') node.items.slice(0, -1).forEach(({ end }) => itemEnds.add(end));
    if (node.kind !== 'template' || node.form === 'quoted') return;
    const parts = node.parts.flatMap(withNested);
    const leads = parts.filter(
      ({ start }) => text[start - 1] === '\n' && !/^\s*\n$/.test(lineAt(text, start)),
    );
    const margins = leads.map(({ start }) => lineAt(text, start).search(/\S/));
    const margin = node.form === 'indented' ? margins.reduce((a, b) => Math.min(a, b), Infinity) : 0;
    const leading = new Set(leads);
    for (const part of parts) {
      if (part.kind === 'text')
        heredocText.set(part.start, quoteFragment(part.value.slice(leading.has(part) ? margin : 0)));
    }
  });
  return { itemEnds, heredocText };
}

function withNested(part: TemplatePart): TemplatePart[] {
  if (part.kind === 'if') return [part, ...[...part.whenTrue, ...part.whenFalse].flatMap(withNested)];
  return part.kind === 'loop' ? [part, ...part.parts.flatMap(withNested)] : [part];
}

function lineAt(text: string, start: number): string {
  return text.slice(start, text.indexOf('\n', start) + 1);
}
