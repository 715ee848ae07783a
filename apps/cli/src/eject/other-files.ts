import { join } from 'node:path';
import { type WrittenCall, writtenCalls } from '@forkless/engine/reader';
import { decodeSource, HclSyntaxError } from '@forkless/hcl';
import { readBytes } from '../files/text-file';
import type { Rewrite } from '../files/write-together';
import type { ForklessHosts } from '../sources/forkless-hosts';
import { callBlockIn, sourceFiles } from '../sources/source-files';
import { sourceParts } from '../sources/source-parts';
import type { Remarks } from './model';

const NOT_LOADED =
  'it names a Forkless host, but the last `init` here did not install it. Run `init` where it is used, with the client that reads it, and eject there';

/** Reports what will still need Forkless, or the old place of a module, in the files below `root`. */
export function checkOtherFiles(
  root: string,
  rewrites: readonly Rewrite[],
  hosts: ForklessHosts,
  { left, warnings }: Remarks,
): void {
  const rewritten = new Map(rewrites.map(({ path, after }) => [path, after]));
  for (const [file, entry] of sourceFiles(root)) {
    if (!entry.isFile()) continue;
    const text = rewritten.get(file) ?? decodeSource(readBytes(join(root, file)));
    if (rewrites.length > 0 && text.includes('.terraform/modules/')) {
      const message = `${file} names a path in .terraform/modules, where a fresh \`init\` no longer puts an ejected module.`;
      warnings.push({ code: 'installed_path', message });
    }
    for (const { name, line, source } of callsIn(text, file, warnings)) {
      const parts = source && sourceParts(source.value);
      if (parts && hosts.has(parts)) left.push({ file, line, name, reason: NOT_LOADED });
    }
  }
}

function callsIn(text: string, file: string, warnings: Remarks['warnings']): WrittenCall[] {
  try {
    return text.includes('source') ? writtenCalls(text, file, callBlockIn(file)) : [];
  } catch (error) {
    if (!(error instanceof HclSyntaxError)) throw error;
    // This configuration does not load the file, or it would have been refused.
    warnings.push({ code: 'not_read', message: `Could not look for Forkless sources in ${error.message}` });
    return [];
  }
}
