import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isConfigFile, isOverrideFile, writtenCalls } from '@forkless/engine/reader';
import { readText } from '../files/text-file';

export interface DeclaredCall {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** More than one where an override or a .tofu file repeats the call; undefined where it is computed. */
  readonly sources: (string | undefined)[];
  /** False when only one of the two clients reads it. */
  readonly bothClients: boolean;
}

/** The module calls of one directory, or undefined when it cannot be read or parsed. */
export function declaredCalls(dir: string): DeclaredCall[] | undefined {
  const calls = new Map<string, DeclaredCall>();
  try {
    const names = readdirSync(dir).filter(isConfigFile).sort();
    for (const fileName of names.sort((a, b) => Number(isOverrideFile(a)) - Number(isOverrideFile(b)))) {
      const file = join(dir, fileName);
      if (!statSync(file).isFile()) continue;
      const bothClients = !names.includes(fileName.replace(/\.tf(?=(\.json)?$)/, '.tofu'));
      const text = readText(file);
      // Parsing is most of a check's time, and few files call anything.
      if (!fileName.endsWith('.json') && !/(?<![\w.])module(?![\w.])/.test(text)) continue;
      for (const { name, line, source } of writtenCalls(text, file)) {
        const call = calls.get(name) ?? { name, file, line, sources: [], bothClients };
        if (source || !isOverrideFile(fileName)) call.sources.push(source?.value);
        calls.set(name, call);
      }
    }
  } catch {
    return undefined;
  }
  return [...calls.values()];
}
