import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@forkless/artifact';
import { MANIFEST_FILE, SIGNATURE_FILE } from '@forkless/model';
import { walk } from '../files/walk';

export interface FileDifferences {
  readonly edited: string[];
  readonly removed: string[];
  readonly added: string[];
}

/** A folder against a manifest's hashes. A link never passes for a file: what it leads to can change later. */
export function compareFiles(root: string, hashes: Readonly<Record<string, string>>): FileDifferences {
  const present = walk(root);
  const differences: FileDifferences = { edited: [], removed: [], added: [] };
  for (const [path, hash] of Object.entries(hashes)) {
    const entry = present.get(path);
    if (!entry) differences.removed.push(path);
    else if (!entry.isFile() || sha256(readFileSync(join(root, path))) !== hash)
      differences.edited.push(path);
  }
  for (const path of present.keys()) {
    if (!Object.hasOwn(hashes, path) && path !== MANIFEST_FILE && path !== SIGNATURE_FILE)
      differences.added.push(path);
  }
  return differences;
}
