import type { z } from 'zod';

type Issue = z.core.$ZodIssue;

/** How far a value is from one form: the fields that it has too many, or lacks. */
function distance(issues: readonly Issue[]): number {
  const costs = issues.map((issue) => {
    if (issue.code === 'unrecognized_keys' && issue.path.length === 0) return issue.keys.length;
    if (issue.path.length > 0) return Number(issue.path.length === 1 && issue.input === undefined);
    return issue.code === 'invalid_union' ? Math.min(...issue.errors.map(distance)) : Infinity;
  });
  return costs.reduce((sum, cost) => sum + cost, 0);
}

/** A condition has many forms, and its author should hear only of the closest. Parse with `reportInput`. */
export function closestIssues(issues: readonly Issue[]): Issue[] {
  return issues.flatMap((issue) => {
    const forms = issue.code === 'invalid_union' ? issue.errors : [];
    const distances = forms.map(distance);
    const least = Math.min(...distances);
    const closest = least < Infinity && forms[distances.indexOf(least)];
    if (!closest) return issue;
    return closestIssues(closest).map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
  });
}
