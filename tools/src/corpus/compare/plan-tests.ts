import { type Resource, rootExpressions, UNKNOWN } from './plan-json';
import type { Verdicts } from './verdicts';

export type PlanTest = (verdicts: Verdicts) => boolean;

/** By path: the value itself, or a pattern for a text. */
type Wanted = Readonly<Record<string, unknown>>;

const fits = (resource: Resource, wanted: Wanted): boolean =>
  Object.entries(wanted).every(([path, expected]) => {
    const value = resource.at(path);
    return expected instanceof RegExp
      ? typeof value === 'string' && expected.test(value)
      : value === expected;
  });

export const has =
  (wanted: Wanted): PlanTest =>
  ({ resource }) =>
    fits(resource, wanted);

export const unknown = (path: string): PlanTest => has({ [path]: UNKNOWN });

export const all =
  (...tests: PlanTest[]): PlanTest =>
  (verdicts) =>
    tests.every((test) => test(verdicts));

/** The resource's module instance has one such companion for each resource of its type. */
export const beside =
  (type: string, wanted: Wanted): PlanTest =>
  ({ resource, resources }) => {
    const own = resources.filter(({ module }) => module === resource.module);
    const companions = own.filter((other) => other.type === type && fits(other, wanted));
    return companions.length >= own.filter((other) => other.type === resource.type).length;
  };

/** As in `module.logs` or `aws_vpc.main`: the block of the root that a resource comes from. */
const rootBlockOf = ({ address }: Resource): string => /^[\w-]+\.[\w-]+/.exec(address)?.[0] ?? '';

/** The expressions of that block, as JSON. */
function writtenFor(resource: Resource, plan: Verdicts['plan']): string {
  const block = rootBlockOf(resource);
  const call = plan.configuration.root_module.module_calls?.[block.replace('module.', '')];
  return JSON.stringify(call?.expressions ?? rootExpressions(plan, block));
}

export const written =
  (pattern: RegExp): PlanTest =>
  ({ resource, plan }) =>
    pattern.test(writtenFor(resource, plan));

export const not =
  (test: PlanTest): PlanTest =>
  (verdicts) =>
    !test(verdicts);

/** Such a companion comes from another block of the root, and that block refers to the resource's. */
export const givenTo =
  (type: string, wanted: Wanted): PlanTest =>
  ({ resource, resources, plan }) =>
    resources.some((other) => {
      if (other.type !== type || !fits(other, wanted)) return false;
      return writtenFor(other, plan).includes(`"${rootBlockOf(resource)}"`);
    });
