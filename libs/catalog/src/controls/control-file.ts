import { readdirSync, readFileSync } from 'node:fs';
import { controlCheckSchema, controlDefinitionSchema, type ControlDefinition } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { parse } from 'yaml';
import { z } from 'zod';

/**
 * A resource's body as data. An object is a nested block and a list of objects is several; `{ $json: ... }`
 * is a JSON document; a key that starts with `aws_` is a companion resource; `null` leaves the key unset.
 */
export type CaseBody = Readonly<Record<string, unknown>>;

const bodySchema = z.record(z.string(), z.unknown());
export const casesSchema = z.union([bodySchema.transform((body) => [body]), z.array(bodySchema).min(1)]);

const checkSchema = controlCheckSchema.extend({
  pass: casesSchema,
  fail: casesSchema,
  /** Failing cases that the remedy must leave as they are. */
  unfixed: casesSchema.optional(),
});

/** A control as its data file has it: the definition, and for each check the cases that show it. */
const controlFileSchema = controlDefinitionSchema.extend({
  checks: z.array(checkSchema).min(1),
});

export type ControlFile = z.infer<typeof controlFileSchema>;

const DIR = 'libs/catalog/data/controls';

export function readControlFile(id: string): ControlFile {
  const path = `${DIR}/${id}.yaml`;
  const parsed = controlFileSchema.safeParse(parse(readFileSync(installPath(path), 'utf8')));
  if (!parsed.success) throw new Error(`${path} is not a valid control:\n${z.prettifyError(parsed.error)}`);
  if (parsed.data.id !== id) throw new Error(`${path} has the id ${parsed.data.id}. Name the file after it.`);
  return parsed.data;
}

export function readControlFiles(): ControlFile[] {
  return readdirSync(installPath(DIR))
    .filter((name) => name.endsWith('.yaml'))
    .sort()
    .map((name) => readControlFile(name.slice(0, -'.yaml'.length)));
}

/** Definitions go into the build key, which a new test case must not change. */
export function withoutCases(file: ControlFile): ControlDefinition {
  return { ...file, checks: file.checks.map(({ pass, fail, unfixed, ...check }) => check) };
}
