import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type DeclaredCall, declaredCallsIn, isConfigFile } from '@forkless/engine/reader';
import { readText } from '../files/text-file';

function readCode(file: string) {
  const text = readText(file);
  // Parsing is most of a check's time, and few files call anything.
  const mayCall = file.endsWith('.json') || /(?<![\w.])module(?![\w.])/.test(text);
  return { content: Buffer.from(mayCall ? text : ''), executable: false };
}

/** The module calls of one directory, or undefined when it cannot be read or parsed. */
export function declaredCalls(dir: string): DeclaredCall[] | undefined {
  try {
    const files = readdirSync(dir)
      .filter(isConfigFile)
      .map((name) => join(dir, name))
      .filter((file) => statSync(file).isFile());
    return declaredCallsIn(new Map(files.map((file) => [file, readCode(file)])));
  } catch {
    return undefined;
  }
}
