import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { CliError } from '../errors';
import { readText } from '../files/text-file';

/** What a client noted when it installed one call. A field that is absent is empty. */
export interface ModuleRecord {
  readonly Key: string;
  readonly Source: string;
  readonly Version: string;
  readonly Dir: string;
}

export const modulesDirOf = (dir: string): string =>
  resolve(dir, process.env['TF_DATA_DIR'] || '.terraform', 'modules');

export const hasModuleRecords = (dir: string): boolean => existsSync(join(modulesDirOf(dir), 'modules.json'));

/** The client's own list of what `init` installed, by the call's dotted name. */
export function readModuleRecords(dir: string): { modulesDir: string; records: Map<string, ModuleRecord> } {
  const modulesDir = modulesDirOf(dir);
  const file = join(modulesDir, 'modules.json');
  if (!existsSync(file)) {
    throw new CliError(
      `No modules are installed: ${file} does not exist. Run \`terraform init\` first, or name the folder where it was run.`,
    );
  }
  const damaged = (cause: string): CliError =>
    new CliError(`${file} ${cause}. Delete it and run \`terraform init\`.`);
  const list = recordsIn(readText(file));
  if (!list) throw damaged('is no list of modules');
  const records = new Map<string, ModuleRecord>();
  for (const record of list) {
    if (records.has(record.Key) && record.Key) throw damaged(`has two entries for ${record.Key}`);
    records.set(record.Key, record);
  }
  return { modulesDir, records };
}

/**
 * As Go's encoding/json, and so each client, reads the file: a field's name matches in any case, the last value
 * wins, and null changes nothing. Go would blend two lists entry by entry, which no client writes, so that is refused.
 */
function recordsIn(text: string): ModuleRecord[] | undefined {
  try {
    const [entries] = z.tuple([z.array(z.unknown())]).parse(valuesOf(parseWithRepeats(text), 'Modules'));
    return entries.map((entry) => {
      const field = (name: string): string =>
        z
          .array(z.string().nullable())
          .parse(valuesOf(entry, name))
          .findLast((value) => value !== null) ?? '';
      return { Key: field('Key'), Source: field('Source'), Version: field('Version'), Dir: field('Dir') };
    });
  } catch {
    return undefined;
  }
}

/** JSON.parse would merge members of one name and lose their order, so each name gets its offset: `12:Dir`. */
const parseWithRepeats = (text: string): unknown =>
  JSON.parse(
    text.replace(/"(?:[^"\\]|\\.)*"(\s*:)?/g, (string, colon: string | undefined, offset: number) =>
      colon ? `"${offset}:${string.slice(1)}` : string,
    ),
  );

function valuesOf(object: unknown, name: string): unknown[] {
  // With these flags it folds case as Go does: the Kelvin sign is a K, and a dotless i is no i.
  const spelling = new RegExp(`^\\d+:${name}$`, 'iu');
  return Object.entries(object ?? {}).flatMap(([key, value]: [string, unknown]) =>
    spelling.test(key) ? [value] : [],
  );
}
