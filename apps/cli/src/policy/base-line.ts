import { baseOf, fingerprint, withBase } from '../baseline/baseline-text';
import { readText, writeText } from '../files/text-file';
import type { Item } from './items';
import type { LocalFile } from './read-folder';

/** Keeps the `# based on draft` line true in a file that has one, so that `forkless baseline` works on it too. */
export function renewBaseLine({ file, source }: LocalFile, onServer: Item): void {
  const base = baseOf(source?.text ?? '');
  if (onServer.kind !== 'baseline' || !base || base === fingerprint(onServer.config)) return;
  writeText(file, withBase(readText(file, { keepBom: true }), onServer.config));
}
