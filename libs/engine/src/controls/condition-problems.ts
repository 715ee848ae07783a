import type { z } from 'zod';
import type { ProviderSchemas, SchemaNode } from '../model/provider-schemas';
import { type Condition, conditionSchema } from './condition';
import { patternProblem } from './pattern';

export interface FieldProblem {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

const MAX_VALUES = 1000;
const MAX_DEPTH = 24;
/** The schema tries each form that takes `has`, so every level multiplies the time to read one. */
const MAX_HAS_DEPTH = 4;

/** All that is wrong with a condition that a user wrote. A path must exist on one of the resource types. */
export function conditionProblems(
  input: unknown,
  types: readonly string[],
  schemas: ProviderSchemas,
): FieldProblem[] {
  const tooLarge = sizeProblem(input);
  if (tooLarge) return [{ path: [], message: tooLarge }];
  const parsed = conditionSchema.safeParse(input, { reportInput: true });
  if (!parsed.success) return formProblems(parsed.error.issues);
  return problemsIn(parsed.data, placeOf(types, schemas), schemas);
}

function sizeProblem(input: unknown): string | undefined {
  const values = [{ value: input, depth: 0, hasDepth: 0 }];
  for (const { value, depth, hasDepth } of values) {
    if (depth > MAX_DEPTH || hasDepth > MAX_HAS_DEPTH) return 'The condition is nested too deeply. Split it.';
    if (values.length > MAX_VALUES) return `A condition holds at most ${MAX_VALUES} values. Split it.`;
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, inner] of Object.entries(value))
      values.push({ value: inner, depth: depth + 1, hasDepth: hasDepth + Number(key === 'has') });
  }
  return undefined;
}

/** How far the input is from a form: the fields that it has too many, or lacks. */
const distance = (issues: readonly z.core.$ZodIssue[]): number =>
  issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys') return issue.keys;
    if (issue.code === 'invalid_union' && issue.path.length === 0)
      return Array<unknown>(Math.min(...issue.errors.map(distance)));
    return issue.input === undefined ? [issue] : [];
  }).length;

/** A condition has many forms. Its author hears only of the one that it comes closest to. */
function formProblems(issues: readonly z.core.$ZodIssue[]): FieldProblem[] {
  return issues.flatMap((issue): FieldProblem[] => {
    const { path } = issue;
    if (issue.code === 'unrecognized_keys') {
      const message = 'This form of condition has no such field. Check its spelling and its indent.';
      return issue.keys.map((key) => ({ path: [...path, key], message }));
    }
    if (issue.input === undefined) return [{ path, message: 'This field is required.' }];
    if (issue.code !== 'invalid_union') return [{ path, message: `${issue.message}.` }];
    const [closest = []] = issue.errors.toSorted((a, b) => distance(a) - distance(b));
    return formProblems(closest).map((problem) => ({ ...problem, path: [...path, ...problem.path] }));
  });
}

type Body = Readonly<Record<string, SchemaNode>>;

/** What paths are read from. `bodies` is undefined where no schema tells, as inside a document or a map. */
interface Place {
  readonly name: string;
  readonly bodies?: readonly Body[] | undefined;
}

function placeOf(types: readonly string[], schemas: ProviderSchemas): Place {
  const bodies = types.flatMap((type) => schemas.resource(type) ?? []);
  return { name: types.join(' or '), bodies: bodies.length === types.length ? bodies : undefined };
}

/** Where a path leads, or why it leads nowhere. */
function follow(place: Place, [step, ...rest]: readonly string[]): Place | string {
  if (step === undefined || !place.bodies) return place;
  const name = `${place.name}.${step}`;
  const nodes = place.bodies.flatMap((body) => (Object.hasOwn(body, step) && body[step]) || []);
  if (nodes.length === 0) return `${place.name} has no argument or block '${step}'.`;
  const attributes = nodes.filter((node) => node.kind === 'attribute');
  if (attributes.length === nodes.length && !attributes.some(({ writable }) => writable))
    return `The provider computes ${name}. A condition reads only what a configuration can set.`;
  if (attributes.some(({ type }) => type !== 'primitive')) return { name };
  return follow({ name, bodies: nodes.flatMap((node) => (node.kind === 'block' ? node.children : [])) }, rest);
}

function problemsIn(condition: Condition, place: Place, schemas: ProviderSchemas): FieldProblem[] {
  const own = 'companion' in condition ? placeOf([condition.companion], schemas) : place;
  const inner = (): Place => {
    const items = 'some' in condition ? condition.some : 'every' in condition ? condition.every : undefined;
    const found = items === undefined ? own : follow(own, items.split('.'));
    return typeof found === 'string' || 'json' in condition ? { name: '' } : found;
  };
  return Object.entries(condition).flatMap(([key, value]: [string, unknown]): FieldProblem[] => {
    const within = (part: unknown, at: Place, ...path: PropertyKey[]) =>
      problemsIn(part as Condition, at, schemas).map((found) => ({ ...found, path: [...path, ...found.path] }));
    if (key === 'all' || key === 'any')
      return (value as unknown[]).flatMap((part, index) => within(part, place, key, index));
    if (key === 'not' || key === 'has') return within(value, inner(), key);
    const message = fieldProblem(key, String(value), condition, own);
    return message ? [{ path: [key], message }] : [];
  });
}

function fieldProblem(key: string, value: string, condition: Condition, place: Place): string | undefined {
  if (key === 'matches' || key === 'includes_match') return patternProblem(value);
  if (key === 'json' && !/^(\.|[A-Za-z_]\w*)$/.test(value))
    return 'Name a list of the document, such as Statement, or write "." for the document itself.';
  if (!['path', 'to', 'via', 'some', 'every'].includes(key)) return undefined;
  // `to` stands in the same block as `path`.
  const blocks = key === 'to' && 'path' in condition ? condition.path.split('.').slice(0, -1) : [];
  const found = follow(place, [...blocks, ...value.split('.')]);
  return typeof found === 'string' ? found : undefined;
}
