import { EditError, SizeError } from '../errors';
import { parsePath, type Path } from '../paths';
import type { ParamValues } from './params';
import type { ParamValue, RuleDefinition } from './rule-definition';

/** What placeholders can say of the matched block. */
export interface BlockFacts {
  readonly type: string;
  readonly name: string;
  readonly address: string;
  readonly instance: string;
  arg(path: Path): string | undefined;
}

/** Stands in for any block where a rule is judged by its definition alone. */
export const ANY_BLOCK: BlockFacts = {
  type: 'BLOCK_TYPE',
  name: 'BLOCK_NAME',
  address: 'BLOCK_TYPE.BLOCK_NAME',
  instance: 'BLOCK_TYPE.BLOCK_NAME',
  arg: (path) => `BLOCK_ARG_${path.join('_').replace(/\W/g, '_')}`,
};

/** What the placeholders of a rule are filled from. */
export interface PlaceholderScope {
  readonly definitions: RuleDefinition['params'];
  readonly params: ParamValues;
  readonly block: BlockFacts;
  /** What looks like a placeholder is none. */
  readonly verbatim?: boolean | undefined;
}

export type Placeholder = { readonly start: number; readonly end: number } & (
  | { readonly kind: 'params'; readonly name: string }
  | { readonly kind: 'block'; readonly name: Exclude<keyof BlockFacts, 'arg'> }
  | { readonly kind: 'arg'; readonly path: Path }
);

// Other text in double braces, such as a Helm template, is no placeholder. `param.` is caught as a typo.
const PLACEHOLDER = /\{\{ {0,20}(params?|block|args?)\.([^{}\n]{0,500})\}\}/g;
const BLOCK_FIELDS = ['type', 'name', 'address', 'instance'] as const;

export function placeholdersIn(template: string): Placeholder[] {
  if (!template.includes('{{')) return [];
  return [...template.matchAll(PLACEHOLDER)].map(({ 0: whole, 1: kind, 2: rest = '', index: start }) => {
    const [name, end] = [rest.trim(), start + whole.length];
    if (kind === 'params') return { kind, name, start, end };
    const field = BLOCK_FIELDS.find((candidate) => candidate === name);
    if (kind === 'block' && field) return { kind, name: field, start, end };
    const path = kind === 'arg' ? parsePath(name) : undefined;
    if (path) return { kind: 'arg', path, start, end };
    const known = ['params.NAME', 'arg.PATH', ...BLOCK_FIELDS.map((each) => `block.${each}`)];
    throw new EditError(`${whole} is no placeholder. Use one of: ${known.join(', ')}`);
  });
}

export function paramValue({ params }: PlaceholderScope, name: string): ParamValue {
  if (Object.hasOwn(params, name)) return params[name] ?? null;
  throw new EditError(`the rule has no parameter "${name}". Declare it under "params"`);
}

const MAX_RENDERED_LENGTH = 256 * 1024;

export function checkRendered(length: number): void {
  if (length <= MAX_RENDERED_LENGTH) return;
  throw new SizeError(
    `the placeholders expand past the limit of ${MAX_RENDERED_LENGTH / 1024} KB. Use shorter values`,
  );
}

/** The template with each placeholder replaced. `fill` also sees, and may trim, what has been written so far. */
export function substitute(
  template: string,
  fill: (placeholder: Placeholder, before: string) => string,
): string {
  let output = '';
  let at = 0;
  for (const placeholder of placeholdersIn(template)) {
    output = fill(placeholder, output + template.slice(at, placeholder.start));
    at = placeholder.end;
    checkRendered(output.length);
  }
  return output + template.slice(at);
}

export function textOf(placeholder: Placeholder, scope: PlaceholderScope): string {
  if (placeholder.kind === 'block') return scope.block[placeholder.name];
  if (placeholder.kind === 'arg') return scope.block.arg(placeholder.path) ?? 'null';
  return [paramValue(scope, placeholder.name) ?? []].flat().join(', ');
}

/** For messages and globs, which are no code. */
export function renderText(template: string, scope: PlaceholderScope): string {
  if (scope.verbatim) return template;
  return substitute(template, (placeholder, before) => before + textOf(placeholder, scope));
}

/**
 * The scopes in which to render an item of a list: one for each element of the list parameter that it names,
 * and none if it is just a parameter that is null.
 */
export function itemScopes(template: string, scope: PlaceholderScope): PlaceholderScope[] {
  if (scope.verbatim) return [scope];
  const placeholders = placeholdersIn(template);
  const names = new Set(placeholders.flatMap((each) => (each.kind === 'params' ? [each.name] : [])));
  const isList = (name: string) =>
    Object.hasOwn(scope.definitions, name) && scope.definitions[name]?.type.startsWith('list');
  const [list, another] = [...names].filter(isList);
  if (another) throw new EditError('an item can name only one list parameter. Split it');
  if (list === undefined) {
    const [name] = names;
    return name !== undefined && isWhole(template) && paramValue(scope, name) === null ? [] : [scope];
  }
  return [paramValue(scope, list) ?? []]
    .flat()
    .map((item) => ({ ...scope, params: { ...scope.params, [list]: item } }));
}

export function isWhole(template: string): boolean {
  const [first] = placeholdersIn(template);
  return first !== undefined && first.end - first.start === template.trim().length;
}
