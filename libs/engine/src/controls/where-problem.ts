import type { ProviderSchemas, SchemaNode } from '../model/provider-schemas';
import { type Condition, isPolicyTest, type Test } from './condition';
import { conditionProblems, type FieldProblem } from './condition-problems';
import { type ControlDefinition, controlResourceTypes } from './control-definition';
import { speaksOfUnset } from './exemption';

/** It is written into each check of its control. */
const MAX_CHARACTERS = 4000;

/** What a path leads to. The schemas do not tell what is inside a list of objects. */
type Found = 'value' | 'collection' | 'block' | 'unknown' | 'missing';
type LookUp = (path: string) => ReadonlyMap<string, Found>;

/** Why a waiver cannot be narrowed by this `where`. */
export function whereProblem(
  where: unknown,
  control: ControlDefinition,
  schemas: ProviderSchemas,
): FieldProblem | undefined {
  const types = controlResourceTypes(control);
  const [problem] = conditionProblems(where, types, schemas);
  if (problem) return problem;
  const lookUp: LookUp = (path) =>
    new Map(types.map((type) => [type, find(schemas.resource(type), path.split('.'))]));
  const message =
    JSON.stringify(where).length > MAX_CHARACTERS
      ? `A waiver's condition holds at most ${MAX_CHARACTERS} characters. Split it into several waivers.`
      : problemIn(where as Condition, lookUp);
  return message ? { path: [], message } : undefined;
}

function find(body: Readonly<Record<string, SchemaNode>> | undefined, [step = '', ...rest]: string[]): Found {
  if (!body) return 'unknown';
  const node = body[step];
  if (!node) return 'missing';
  if (node.kind === 'block') return rest.length > 0 ? find(node.children, rest) : 'block';
  if (!node.writable) return 'missing';
  if (node.type === 'primitive') return rest.length > 0 ? 'missing' : 'value';
  if (rest.length === 0) return 'collection';
  return node.type === 'map' && rest.length === 1 ? 'value' : 'unknown';
}

function problemIn(where: Condition, lookUp: LookUp): string | undefined {
  if ('not' in where) return problemIn(where.not, lookUp);
  if ('all' in where || 'any' in where)
    return ('all' in where ? where.all : where.any).map((part) => problemIn(part, lookUp)).find(Boolean);
  // A check takes on trust what it cannot read of these, which would waive the resource.
  if ('companion' in where || 'uses' in where || 'json' in where || isPolicyTest(where))
    return "A waiver's condition reads only the resource's own arguments and blocks, not a companion or a document.";
  if ('path' in where) return testProblem(where, lookUp(where.path));
  const block = 'some' in where ? where.some : where.every;
  if (!where.has) return `Say with \`has\` which '${block}' blocks are meant.`;
  return problemIn(where.has, (path) => lookUp(`${block}.${path}`));
}

function testProblem(test: Test, byType: ReadonlyMap<string, Found>): string | undefined {
  const found = new Set(byType.values());
  const has = (...fields: string[]) => fields.some((field) => field in test);
  if (found.has('block') && !has('min_items'))
    return `'${test.path}' is a block. Test an argument in it, as in ${test.path}.NAME, or count it with \`min_items\`.`;
  if (found.has('collection') && has('is', 'in', 'matches', 'at_least'))
    return `'${test.path}' holds several values. Test a list with \`includes\`, and a key of a map as in ${test.path}.KEY.`;
  const unsure = [...byType].find(([, kind]) => kind === 'missing' || kind === 'unknown');
  if (!unsure || !speaksOfUnset(test)) return undefined;
  return `${unsure[0]} is not known to have '${test.path}', so \`set\` or \`default\` could waive every such resource. Test the argument's value, without \`default\`.`;
}
