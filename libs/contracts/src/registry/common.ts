import type { ControlDefinition, RuleDefinition } from '@forkless/engine';
import { z } from 'zod';

export const timestamp = z.iso.datetime();

// The engine's own schema would pull the whole engine into the browser and the command line.
export const ruleDocument = z.record(z.string(), z.unknown()).describe('A rule in the rule format.');
export const servedRuleDefinition = ruleDocument as unknown as z.ZodType<RuleDefinition>;
export const controlDocument = z
  .record(z.string(), z.unknown())
  .describe('A control in the built-in format.');
export const servedControlDefinition = controlDocument as unknown as z.ZodType<ControlDefinition>;

/** A rule can hold a whole fork. A body needs more room than its text, for JSON's escapes and for UTF-8. */
export const policyLimits = {
  ruleCharacters: 4 * 2 ** 20,
  controlCharacters: 100_000,
  ruleBodyBytes: 8 * 2 ** 20,
  pushBodyBytes: 32 * 2 ** 20,
} as const;

const textUpTo = (max: number) =>
  z.string().max(max, `is past the limit of ${max.toLocaleString('en-US')} characters`);

export const ruleYaml = textUpTo(policyLimits.ruleCharacters);
export const controlYaml = textUpTo(policyLimits.controlCharacters);

export const etag = z.string().describe('Send it as `If-Match`.');

/** Of an organization's own rule or control. */
export const savedFields = { yaml: z.string(), etag, author: z.string(), updated_at: timestamp };

export const readingOf = <Definition>(definition: z.ZodType<Definition>) =>
  z.object({
    definition: definition.nullable().describe('Null when there are errors.'),
    errors: z.array(
      z.object({ line: z.number(), column: z.number(), field: z.string(), message: z.string() }),
    ),
  });
