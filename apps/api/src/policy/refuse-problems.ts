import type { PolicyProblem } from '@forkless/model';
import { invalidFields } from '../core';

const MAX_SHOWN = 20;

export function refuseProblems(problems: readonly PolicyProblem[]): void {
  if (problems.length === 0) return;
  throw invalidFields(problems.slice(0, MAX_SHOWN).map(({ field, message }) => ({ field, message })));
}
