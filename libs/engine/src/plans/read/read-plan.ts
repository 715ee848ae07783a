import { PlanError, type Plan } from '../plan';

/** Reads what `show -json` writes of a plan or a state. */
export function readPlan(_json: unknown): Plan {
  throw new PlanError('Plans cannot be read yet.');
}
