import { plainText } from '../terminal/style';
import type { Section } from './layout';

// An underscore inside a word is no emphasis, and ids read better without backslashes.
export const escapeMarkdown = (text: string): string =>
  plainText(text)
    .replace(/[\\`*[\]<>|~&$]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, '\\$&')
    .replaceAll('\n', '<br>');

const row = (cells: readonly string[]): string => `| ${cells.map(escapeMarkdown).join(' | ')} |`;

export function toMarkdown(sections: readonly Section[]): string {
  const blocks = sections.flatMap(({ title, paragraphs, table }, index) => [
    `${index === 0 ? '#' : '##'} ${escapeMarkdown(title)}`,
    ...paragraphs.map(escapeMarkdown),
    ...(table ? [[table.head, table.head.map(() => '---'), ...table.rows].map(row).join('\n')] : []),
  ]);
  return `${blocks.join('\n\n')}\n`;
}
