import type { Plan } from '../plan';
import type { Configuration } from './configuration';
import type { Instance } from './instances';

export interface PlanContents {
  /** Managed instances that will exist, by address. */
  readonly instances: ReadonlyMap<string, Instance>;
  readonly deleted: readonly Instance[];
  readonly configuration: Configuration;
  readonly variables: unknown;
  readonly isWhole: boolean;
  readonly isTofu: boolean;
}

/** Values stay apart from the plan, so that no caller can print or send one by accident. */
export const contents = new WeakMap<Plan, PlanContents>();

export function contentsOf(plan: Plan): PlanContents {
  const found = contents.get(plan);
  if (!found) throw new Error('Only a plan from readPlan can be judged');
  return found;
}
