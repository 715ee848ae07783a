import { join, posix } from 'node:path';
import { isConfigFile, isOverrideFile, writtenCalls } from '@forkless/engine/reader';
import { decodeSource } from '@forkless/hcl';
import { parseSource, printSource } from '@forkless/module-source';
import { jsonIn, readBytes } from '../files/text-file';
import { walk } from '../files/walk';
import { adoptedSource, type Destination } from './public-source';

interface Place {
  readonly file: string;
  readonly line: number;
  readonly name: string;
}

export interface Adoption {
  readonly files: { readonly path: string; readonly before: string; readonly after: string }[];
  readonly changed: (Place & { readonly from: string; readonly to: string })[];
  /** Remote modules that stay as they are. */
  readonly left: (Place & { readonly reason: string })[];
}

const isTerragruntFile = (path: string): boolean => posix.basename(path) === 'terragrunt.hcl';

export function planAdoption(dir: string, destination: Destination): Adoption {
  const adoption: Adoption = { files: [], changed: [], left: [] };
  // Dot-folders hold installed copies: .terraform, .terragrunt-cache, .git.
  const entries = walk(dir, ({ name }) => name.startsWith('.') || name === 'node_modules');
  for (const [path, entry] of entries) {
    if (!isConfigFile(path) && !isTerragruntFile(path)) continue;
    if (entry.isFile()) planFile(dir, path, destination, adoption);
    else
      adoption.left.push({
        file: path,
        line: 1,
        name: path,
        reason: 'it is a link: adopt the folder it leads to',
      });
  }
  return adoption;
}

function planFile(dir: string, file: string, destination: Destination, adoption: Adoption): void {
  const fullPath = join(dir, file);
  const before = decodeSource(readBytes(fullPath));
  const terragrunt = isTerragruntFile(file);
  let after = '';
  let copied = 0;
  // Bad JSON gets the message that every command gives for it.
  if (file.endsWith('.json')) jsonIn(before.replace(/^\uFEFF/, ' '), fullPath);
  // Terragrunt names a unit's module in its `terraform` block.
  for (const { name, line, source } of writtenCalls(before, fullPath, terragrunt ? 'terraform' : 'module')) {
    const to = source && adoptedSource(source.value, destination);
    if (source && to) {
      // Only the part before a subdirectory or query changes, and that holds nothing to escape.
      const written = adoptedSource(before.slice(source.start + 1, source.end - 1), destination);
      after += before.slice(copied, source.start) + (written ? `"${written}"` : JSON.stringify(to));
      copied = source.end;
      adoption.changed.push({ file, line, name, from: source.value, to });
    } else if (
      source &&
      parseSource(source.value).kind !== 'local' &&
      !source.value.includes(`${destination.host}/`)
    ) {
      const reason = `${printSource(parseSource(source.value))} is not in the public registry`;
      adoption.left.push({ file, line, name, reason });
    } else if (!source && !terragrunt && !isOverrideFile(file)) {
      adoption.left.push({ file, line, name, reason: 'its source is not a plain string' });
    }
  }
  if (copied > 0) adoption.files.push({ path: file, before, after: after + before.slice(copied) });
}
