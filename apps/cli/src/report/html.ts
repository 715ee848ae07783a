import type { Section } from './layout';

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 80rem; margin: 2.5rem auto; padding: 0 1.5rem; }
h2 { margin-top: 2.5rem; font-size: 1.15rem; break-after: avoid; }
table { width: 100%; border-collapse: collapse; font-size: 0.85rem; }
th, td { padding: 0.45rem 0.6rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
th { background: #8881; white-space: nowrap; }
td { min-width: 6rem; white-space: pre-line; overflow-wrap: anywhere; }
tr { break-inside: avoid; }
`;

const escape = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (name: string, text: string): string => `<${name}>${escape(text)}</${name}>`;
const row = (name: 'th' | 'td', cells: readonly string[]): string =>
  `<tr>${cells.map((cell) => element(name, cell)).join('')}</tr>`;

/** One file that loads nothing and runs nothing. */
export function toHtml(sections: readonly Section[]): string {
  const body = sections.flatMap(({ title, paragraphs, table }, index) => [
    element(index === 0 ? 'h1' : 'h2', title),
    ...paragraphs.map((text) => element('p', text)),
    ...(table
      ? [
          `<table><thead>${row('th', table.head)}</thead><tbody>`,
          ...table.rows.map((cells) => row('td', cells)),
          '</tbody></table>',
        ]
      : []),
  ]);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${element('title', sections[0]?.title ?? '')}
<style>${STYLE}</style>
</head>
<body>
<main>
${body.join('\n')}
</main>
</body>
</html>
`;
}
