import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { CliError } from '../errors';
import { readJson } from '../files/text-file';

const record = z.object({
  Key: z.string(),
  Source: z.string(),
  Version: z.string().optional(),
  Dir: z.string(),
});
export type ModuleRecord = z.infer<typeof record>;

/** The client's own list of what `init` installed, by the call's dotted name. */
export function readModuleRecords(dir: string): { modulesDir: string; records: Map<string, ModuleRecord> } {
  const modulesDir = resolve(dir, process.env['TF_DATA_DIR'] || '.terraform', 'modules');
  const file = join(modulesDir, 'modules.json');
  if (!existsSync(file)) {
    throw new CliError(
      `No modules are installed: ${file} does not exist. Run \`terraform init\` first, or name the folder where it was run.`,
    );
  }
  const parsed = z.object({ Modules: z.array(record) }).safeParse(readJson(file));
  if (!parsed.success)
    throw new CliError(`${file} is no list of modules. Delete it and run \`terraform init\`.`);
  return { modulesDir, records: new Map(parsed.data.Modules.map((entry) => [entry.Key, entry])) };
}
