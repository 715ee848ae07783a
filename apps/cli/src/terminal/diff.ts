import { encodeSource } from '@forkless/hcl';
import { colors, plainText } from './style';

/** In a pipe the bytes stay as they are, so that `patch` and `git apply` take them. */
export function colorDiff(unified: string): string {
  const { bold, cyan, green, red } = colors();
  const text = process.stdout.isTTY ? plainText(unified) : unified;
  return text
    .split('\n')
    .map((line) => {
      if (/^(---|\+\+\+) /.test(line)) return bold(line);
      if (line.startsWith('@@')) return cyan(line);
      if (line.startsWith('+')) return green(line);
      return line.startsWith('-') ? red(line) : line;
    })
    .join('\n');
}

/** For a diff of files that were read with `decodeSource`. */
export function printDiff(unified: string): void {
  process.stdout.write(encodeSource(colorDiff(unified)));
}
