import { inWords } from '@forkless/model';
import type { z } from 'zod';

export interface RuleProblem {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

const isMapping = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** To YAML, an unquoted `{{ params.x }}` is a mapping whose one key is another mapping. */
const isBarePlaceholder = (value: unknown): boolean =>
  isMapping(value) && Object.keys(value).some((key) => key.startsWith('{'));

export const aboutThisField = (issue: z.core.$ZodRawIssue): string => `This field ${inWords(issue)}.`;

function messageOf(issue: z.core.$ZodIssue): string {
  const { input } = issue;
  if ([input].flat().some(isBarePlaceholder)) return 'Put quotes around a value that begins with "{{".';
  if (input === '' && issue.path.at(-1) === 'value') return `This field is empty. Empty text is '""'.`;
  if (issue.code === 'invalid_key') return issue.issues[0]?.message ?? issue.message;
  if (issue.code !== 'invalid_type' && issue.code !== 'invalid_union') return issue.message;
  if (input === undefined) return 'This field is required.';
  if (issue.path.at(-1) === 'value' || issue.path.at(-2) === 'values') return issue.message;
  if (input === null) return 'This field has no value.';
  if (issue.code === 'invalid_type') return issue.message;
  return [...new Set(issue.errors.flat().map(({ message }) => message))].join(' Or: ');
}

/** Words a schema's findings for someone who is editing YAML, one for each field. */
export function ruleProblems(issues: readonly z.core.$ZodIssue[], noun: string): RuleProblem[] {
  return issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({
          path: [...issue.path, key],
          message: `The ${noun} format has no such field. Check its spelling and its indent.`,
        }))
      : [{ path: issue.path, message: messageOf(issue) }],
  );
}
