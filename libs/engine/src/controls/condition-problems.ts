import type { ProviderSchemas, SchemaNode } from '../model/provider-schemas';
import { closestIssues } from './closest-issues';
import { type Condition, conditionSchema } from './condition';
import { patternProblem } from './pattern';

export interface FieldProblem {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

export const at = (path: readonly PropertyKey[], message: string | false | undefined): FieldProblem[] =>
  message ? [{ path, message }] : [];

export const under = (path: readonly PropertyKey[], problems: readonly FieldProblem[]): FieldProblem[] =>
  problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] }));

const MAX_VALUES = 1000;
const MAX_DEPTH = 24;
/** Each level is another loop in the check. */
const MAX_HAS_DEPTH = 4;

/** All that is wrong with a condition that a user wrote. A path must exist on one of the resource types, in `blocks`. */
export function conditionProblems(
  input: unknown,
  types: readonly string[],
  schemas: ProviderSchemas,
  blocks: readonly string[] = [],
): FieldProblem[] {
  const tooLarge = sizeProblem(input);
  if (tooLarge) return [{ path: [], message: tooLarge }];
  const parsed = conditionSchema.safeParse(input, { reportInput: true });
  if (parsed.success) return problemsIn(parsed.data, inside(placeOf(types, schemas), blocks), schemas);
  return closestIssues(parsed.error.issues).map(({ path, message }) => ({ path, message: `${message}.` }));
}

/** Why none of these resource types has the path. */
export function pathProblem(path: string, types: readonly string[], schemas: ProviderSchemas) {
  const found = follow(placeOf(types, schemas), path.split('.'));
  return typeof found === 'string' ? found : undefined;
}

/** A type of another provider is taken on trust. */
export const typeProblem = (type: string, schemas: ProviderSchemas): string | undefined =>
  schemas.covers?.(type) && !schemas.resource(type)
    ? `The provider has no resource type '${type}'.`
    : undefined;

/** Ask before a schema reads what holds conditions. */
export function sizeProblem(input: unknown): string | undefined {
  const values = [{ value: input, depth: 0, hasDepth: 0 }];
  for (const { value, depth, hasDepth } of values) {
    if (depth > MAX_DEPTH || hasDepth > MAX_HAS_DEPTH) return 'This is nested too deeply. Split it.';
    if (values.length > MAX_VALUES) return `This is past the limit of ${MAX_VALUES} values. Split it.`;
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, inner] of Object.entries(value))
      values.push({ value: inner, depth: depth + 1, hasDepth: hasDepth + Number(key === 'has') });
  }
  return undefined;
}

type Body = Readonly<Record<string, SchemaNode>>;

/** What paths are read from. `bodies` is undefined where no schema tells, as inside a document or a map. */
interface Place {
  readonly name: string;
  readonly bodies?: readonly Body[] | undefined;
}

const UNKNOWN: Place = { name: '' };

function placeOf(types: readonly string[], schemas: ProviderSchemas): Place {
  const bodies = types.map((type) => schemas.resource(type)).filter((body) => body !== undefined);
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
    return `The provider computes ${name}. Name what a configuration can set.`;
  if (attributes.some(({ type }) => type !== 'primitive')) return { name };
  return follow(
    { name, bodies: nodes.flatMap((node) => (node.kind === 'block' ? [node.children] : [])) },
    rest,
  );
}

/** A path that leads nowhere is reported once, and not again for all that is under it. */
function inside(place: Place, steps: readonly string[]): Place {
  const found = follow(place, steps);
  return typeof found === 'string' ? UNKNOWN : found;
}

function problemsIn(condition: Condition, outer: Place, schemas: ProviderSchemas): FieldProblem[] {
  const place = 'companion' in condition ? placeOf([condition.companion], schemas) : outer;
  const items = 'some' in condition ? condition.some : 'every' in condition ? condition.every : undefined;
  const owner = 'uses' in condition ? placeOf([condition.uses], schemas) : place;
  const inner = 'json' in condition ? UNKNOWN : inside(owner, items?.split('.') ?? []);
  return Object.entries(condition).flatMap(([key, value]: [string, unknown]) => {
    if (key === 'all' || key === 'any')
      return (value as Condition[]).flatMap((part, index) =>
        under([key, index], problemsIn(part, place, schemas)),
      );
    if (key === 'not' || key === 'has') return under([key], problemsIn(value as Condition, inner, schemas));
    if (typeof value !== 'string') return [];
    return at(
      [key],
      key === 'companion' || key === 'uses'
        ? typeProblem(value, schemas)
        : fieldProblem(key, value, condition, place),
    );
  });
}

function fieldProblem(key: string, value: string, condition: Condition, place: Place): string | undefined {
  if (['matches', 'includes_match', 'includes_wildcard'].includes(key)) return patternProblem(value);
  if (key === 'json' && !/^(\.|[A-Za-z_]\w*)$/.test(value))
    return 'Name a list of the document, such as Statement, or write "." for the document itself.';
  if (!['path', 'to', 'via', 'some', 'every'].includes(key)) return undefined;
  // `to` stands in the same block as `path`.
  const blocks = key === 'to' && 'path' in condition ? condition.path.split('.').slice(0, -1) : [];
  const found = follow(place, [...blocks, ...value.split('.')]);
  return typeof found === 'string' ? found : undefined;
}
