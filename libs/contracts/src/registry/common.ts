import type { RuleDefinition } from '@forkless/engine';
import { z } from 'zod';

export const timestamp = z.iso.datetime();

// The engine's own schema would pull the whole engine into the browser and the command line.
export const ruleDocument = z.record(z.string(), z.unknown()).describe('A rule in the rule format.');
export const servedRuleDefinition = ruleDocument as unknown as z.ZodType<RuleDefinition>;

export const etag = z.string().describe('Send it as `If-Match`.');
