import type { SourcePackage } from '@forkless/upstream';

// V8 does not count shared memory when it decides to collect garbage, so a large package would linger.
const LARGEST_BYTES = 4 * 1024 * 1024;

/** A build hands its packages to a thread several times. From shared memory, their content is not copied. */
export function inSharedMemory<Package extends SourcePackage>(source: Package): Package {
  const size = [...source.files.values()].reduce((sum, { content }) => sum + content.length, 0);
  if (size > LARGEST_BYTES) return source;
  const memory = new Uint8Array(new SharedArrayBuffer(size));
  let end = 0;
  const files = [...source.files].map(([path, file]) => {
    const content = memory.subarray(end, (end += file.content.length));
    content.set(file.content);
    return [path, { ...file, content }] as const;
  });
  return { ...source, files: new Map(files) };
}
