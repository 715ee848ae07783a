import { join } from 'node:path';
import { type WrittenCall, writtenCalls } from '@forkless/engine/reader';
import { decodeSource } from '@forkless/hcl';
import { jsonIn, readBytes } from '../files/text-file';
import { callBlockIn, sourceFiles } from '../sources/source-files';
import { installsIn, type InstallsOf } from './installed-builds';

/** A folder with all below it. Paths are from `dir`. */
export interface Configuration {
  readonly dir: string;
  readonly texts: ReadonlyMap<string, string>;
  /** Files that are symlinks, which are not read. */
  readonly links: readonly string[];
  readonly calls: readonly (WrittenCall & { readonly file: string })[];
  readonly installsOf: InstallsOf;
}

export function readConfiguration(dir: string): Configuration {
  const texts = new Map<string, string>();
  const links: string[] = [];
  for (const [path, entry] of sourceFiles(dir)) {
    if (entry.isFile()) texts.set(path, readSourceFile(join(dir, path)));
    else links.push(path);
  }
  const calls = [...texts].flatMap(([file, text]) =>
    writtenCalls(text, join(dir, file), callBlockIn(file)).map((call) => ({ ...call, file })),
  );
  return { dir, texts, links, calls, installsOf: installsIn(dir, [...texts.keys()]) };
}

function readSourceFile(file: string): string {
  const text = decodeSource(readBytes(file));
  // Bad JSON gets the message that every command gives for it.
  if (file.endsWith('.json')) jsonIn(text.replace(/^\uFEFF/, ' '), file);
  return text;
}
