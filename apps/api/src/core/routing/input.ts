import { inWords } from '@forkless/model';
import type { z } from 'zod';
import { MAX_PATH_SEGMENT } from '../limits/request-limits';
import { invalid, invalidFields, ProblemError } from '../problems/problem-error';

const MAX_DEPTH = 32;
const MAX_ERRORS = 20;
// Postgres stores neither a NUL nor half of a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

const fieldName = (path: readonly PropertyKey[]): string => path.map(String).join('.');

export function refuseUnstorableText(value: unknown, path: PropertyKey[] = []): void {
  if (typeof value === 'string' && UNSTORABLE.test(value)) {
    throw invalid(fieldName(path), 'must not hold a NUL character or broken Unicode');
  }
  if (typeof value !== 'object' || value === null) return;
  if (path.length >= MAX_DEPTH)
    throw invalid(fieldName(path), `is nested past the limit of ${MAX_DEPTH} levels`);
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    refuseUnstorableText(key, path);
    refuseUnstorableText(item, path);
    path.pop();
  }
}

export function checkParams(params: Record<string, string>): void {
  refuseUnstorableText(params);
  if (Object.values(params).some((value) => value.length > MAX_PATH_SEGMENT)) {
    throw new ProblemError(414, `A part of the path is past the limit of ${MAX_PATH_SEGMENT} characters.`);
  }
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  whole: string,
): z.output<Schema> {
  refuseUnstorableText(input);
  const parsed = schema.safeParse(input, { error: inWords });
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ field: fieldName([...issue.path, key]), message: 'is not a known field' }))
      : { field: fieldName(issue.path) || whole, message: issue.message },
  );
  throw invalidFields(errors.slice(0, MAX_ERRORS));
}
