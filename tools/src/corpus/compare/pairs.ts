import { readFileSync } from 'node:fs';
import { builtInControls } from '@forkless/catalog';
import { installPath } from '@forkless/settings';
import { parse } from 'yaml';
import { z } from 'zod';

const pairSchema = z.strictObject({
  controls: z.array(z.string()),
  checks: z.array(z.string()),
  message: z.string().default(''),
  types: z.array(z.string()).optional(),
});

export interface Pair extends z.infer<typeof pairSchema> {
  /** Those of the controls, unless trivy's check is about fewer. */
  readonly types: string[];
}

function typesOf(id: string): string[] {
  const control = builtInControls().get(id);
  if (!control) throw new Error(`pairs.yaml names '${id}', which is no control.`);
  return control.checks.flatMap(({ resource }) => resource);
}

export function readPairs(): Pair[] {
  return z
    .array(pairSchema)
    .parse(parse(readFileSync(installPath('tools/src/corpus/compare/pairs.yaml'), 'utf8')))
    .map((pair) => ({ ...pair, types: pair.types ?? pair.controls.flatMap(typesOf) }));
}
