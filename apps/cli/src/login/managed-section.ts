import { CliError } from '../errors';

/**
 * A file that is someone else's gets our lines between two comments, so that `logout` takes out exactly those.
 * Both the CLI configuration and .netrc read `#` as a comment.
 */
const markers = (server: string): [string, string] => [
  `# BEGIN forkless login ${server}`,
  `# END forkless login ${server}`,
];

export function withoutSection(text: string, server: string, file: string): string {
  const [begin, end] = markers(server);
  const all = text.split(/(?<=\n)/);
  const first = all.findIndex((line) => line.trim() === begin);
  if (first < 0) return text;
  const last = all.findIndex((line, index) => index > first && line.trim() === end);
  if (last < 0) {
    throw new CliError(`${file} has "${begin}" but no "${end}". Put that line back, or delete the section.`);
  }
  return withoutSection(all.toSpliced(first, last - first + 1).join(''), server, file);
}

/** Of two entries for one host, the first wins in .netrc, and the last in the CLI configuration. */
export type Place = 'first' | 'last';

export function withSection(text: string, server: string, body: readonly string[], place: Place): string {
  const [begin, end] = markers(server);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const section = [begin, ...body, end, ''].join(eol);
  if (place === 'first') return section + text;
  return text + (text === '' || text.endsWith('\n') ? '' : eol) + section;
}
