import { stripVTControlCharacters } from 'node:util';

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Joins lines, leaving out the ones that do not apply. */
export const lines = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter((part) => typeof part === 'string').join('\n');

export function columns(rows: readonly (readonly string[])[]): string[] {
  const width = (cell = ''): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, index) => Math.max(...rows.map((row) => width(row[index]))));
  return rows.map((row) =>
    row
      .map((cell, index) => cell + ' '.repeat((widths[index] ?? 0) - width(cell)))
      .join('  ')
      .trimEnd(),
  );
}

/** Advice for the person, apart from the output that a pipe takes. */
export function hint(message: string): void {
  process.stderr.write(`${message}\n`);
}
