import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type DeclaredCall, declaredCallsIn, isConfigFile } from '@forkless/engine/reader';
import { CliError, messageOf } from '../errors';

function readCode(file: string) {
  const bytes = readFileSync(file);
  // Parsing is most of a check's time, and few files call anything.
  const mayCall = file.endsWith('.json') || /(?<![\w.])module(?![\w.])/.test(bytes.toString('latin1'));
  return { content: mayCall ? bytes : new Uint8Array(), executable: false };
}

/** The module calls of one directory, or why they cannot be read. */
export function declaredCalls(dir: string): DeclaredCall[] | CliError {
  try {
    const files = readdirSync(dir)
      .filter(isConfigFile)
      .map((name) => join(dir, name))
      .filter((file) => statSync(file).isFile());
    return declaredCallsIn(new Map(files.map((file) => [file, readCode(file)])));
  } catch (error) {
    return new CliError(`Cannot tell which modules ${dir} calls. ${messageOf(error)}`);
  }
}
