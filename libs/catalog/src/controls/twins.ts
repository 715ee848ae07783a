import { readFileSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import { z } from 'zod';
import { once } from '../once';

export const TWINS = 'libs/catalog/data/twins.json';

/** Controls that ask the same of sibling resources. Any one of `between` brings the others, and those of `also`. */
const groupSchema = z.strictObject({
  between: z.array(z.string()).min(1),
  also: z.array(z.string()).default([]),
});

export const twinGroups = once(() =>
  z.array(groupSchema).parse(JSON.parse(readFileSync(installPath(TWINS), 'utf8'))),
);

/** Each twin that a mapping lacks, with the mapped controls that bring it. */
export function missingTwins(mapped: readonly string[]): Record<string, string[]> {
  const twins: Record<string, string[]> = {};
  for (const { between, also } of twinGroups()) {
    const originals = between.filter((id) => mapped.includes(id));
    if (originals.length === 0) continue;
    for (const id of [...between, ...also]) if (!mapped.includes(id)) (twins[id] ??= []).push(...originals);
  }
  return twins;
}
