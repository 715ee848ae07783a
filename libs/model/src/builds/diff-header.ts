/** What the first lines of a file's unified diff say. A binary file's has only one line. */
export const readDiffHeader = (unified: string) => ({
  isBinary: unified.startsWith('Binary files '),
  isAdded: /^(---|Binary files) \/dev\/null\s/.test(unified),
  isRemoved: /^(--- .*\n\+\+\+ \/dev\/null\n|Binary files .* and \/dev\/null differ\n)/.test(unified),
});

export const binaryDiff = (from: string, to: string): string => `Binary files ${from} and ${to} differ\n`;
