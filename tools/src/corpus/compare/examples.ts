import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { installPath } from '@forkless/settings';
import { clients } from '@forkless/testing';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Subjects } from '../patched-module';

const entrySchema = z.strictObject({
  subject: z.string(),
  dir: z.string(),
  client: z.enum(clients).default('terraform'),
  vars: z.record(z.string(), z.json()).default({}),
  var_file: z.string().optional(),
});

export interface Example extends z.infer<typeof entrySchema> {
  /** As in `cloudposse.vpc.complete`. */
  readonly name: string;
  readonly version: string;
}

export function examplesOf(subjects: Subjects): Example[] {
  const versions = new Map(subjects);
  const text = readFileSync(installPath('tools/src/corpus/compare/examples.yaml'), 'utf8');
  return z
    .array(entrySchema)
    .parse(parse(text))
    .flatMap((entry) => {
      const version = versions.get(entry.subject);
      const name = [...entry.subject.split('/', 2), posix.basename(entry.dir)].join('.');
      return version ? [{ ...entry, name, version }] : [];
    });
}
