const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 80rem; margin: 2.5rem auto; padding: 0 1.5rem; overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; font-size: 1.15rem; }
h3 { margin-top: 2rem; font-size: 1rem; }
h2, h3 { break-after: avoid; }
table { width: 100%; border-collapse: collapse; font-size: 0.85rem; }
th, td { padding: 0.45rem 0.6rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
th { background: #8881; overflow-wrap: normal; }
td { min-width: 4rem; white-space: pre-line; }
tr { break-inside: avoid; }
@media print {
  :root { color-scheme: light; font-size: 10pt; }
  body { margin: 0; padding: 0; }
}
`;

// Marks that reorder the text around them could make one name read as another.
const escape = (text: string): string =>
  text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\uFFFD');

const element = (name: 'title' | 'h1' | 'h2' | 'h3' | 'p' | 'li' | 'th' | 'td', text: string): string =>
  `<${name}>${escape(text)}</${name}>`;
const row = (name: 'th' | 'td', cells: readonly string[]): string =>
  `<tr>${cells.map((cell) => element(name, cell)).join('')}</tr>`;

/** The pieces of one file that loads nothing and runs nothing. Each takes plain text. */
export const htmlPage = {
  start: (title: string): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${element('title', title)}
<style>${STYLE}</style>
</head>
<body>
<main>`,
  element,
  list: (items: readonly string[]): string => `<ul>${items.map((item) => element('li', item)).join('')}</ul>`,
  *table(head: readonly string[], rows: Iterable<readonly string[]>): Generator<string> {
    yield `<table><thead>${row('th', head)}</thead><tbody>`;
    for (const cells of rows) yield row('td', cells);
    yield '</tbody></table>';
  },
  end: '</main>\n</body>\n</html>',
};
