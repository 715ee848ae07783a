import { literalValue, quote, toKey, toLiteral, traversalOf, type Expression } from '@forkless/hcl';
import { cut, operand, splitAddress, treeOf, type Code } from '../code/code';
import type { ModuleView } from '../module-view';
import { not } from './formula';
import { instanceKey, instanceWrappers, keyedWrappers } from './instances';
import { collect, descend, itemGroups, valueScope, within, type Group, type ArgumentScope } from './scope';

const POLICY_DOCUMENT = 'data.aws_iam_policy_document.';
/** Functions that hand on their first argument's documents. `replace` is how modules fill in placeholders. */
const TRANSPARENT = new Set(['compact', 'one', 'replace', 'tolist', 'flatten', 'distinct']);
/** Past this many steps a document is read from its text, so that no module can make the check explode. */
const MAX_STEPS = 200;

/** Where `aws_iam_policy_document` keeps what a JSON statement calls by these names. */
const STATEMENT_PATHS: Readonly<Record<string, readonly [blocks: string[], argument: string]>> = {
  Action: [[], 'actions'],
  Resource: [[], 'resources'],
  Principal: [['principals'], 'identifiers'],
  NotPrincipal: [['not_principals'], 'identifiers'],
  Condition: [['condition'], 'variable'],
};

/**
 * The items of the list `key` (`.` for the whole) in a JSON document. A policy that names a resource yet to be
 * made is unknown at plan, so this reads it from the code that builds it, as far as that can be followed.
 */
export function documentGroups(document: Code, key: string, module: ModuleView): Group[] {
  let steps = 0;

  function read(code: Code, isList: boolean): Group[] {
    const tree = treeOf(code);
    const literal = literalValue(tree);
    if (literal !== undefined) return typeof literal === 'string' ? decoded(literalJson(literal)) : [];
    return (
      (++steps <= MAX_STEPS ? follow(code, tree, isList) : undefined) ??
      opaque(withoutNewIds(code, module), isList)
    );
  }

  function follow(code: Code, tree: Expression, isList: boolean): Group[] | undefined {
    const part = (node: Expression, list = isList): Group[] => read(cut(code, node), list);
    if (tree.kind === 'tuple') return tree.items.flatMap((item) => part(item));
    if (tree.kind === 'conditional') {
      const guard = cut(code, tree.condition);
      const otherwise = String(not(guard));
      return [
        ...within([{ guard }], part(tree.whenTrue)),
        ...within([{ guard: otherwise }], part(tree.whenFalse)),
      ];
    }
    if (tree.kind !== 'call') return followReference(code, tree, isList);
    const [first, second] = tree.args;
    if (!first || tree.expands) return undefined;
    if (tree.name === 'jsonencode') return decoded(cut(code, first));
    if (tree.name === 'concat') return tree.args.flatMap((arg) => part(arg));
    if (tree.name === 'join' && second) return part(second, true);
    if (tree.name === 'coalesce' && second && tree.args.length === 2) {
      const given = operand(cut(code, first));
      return read(`${given} != null && ${given} != "" ? ${given} : ${cut(code, second)}`, false);
    }
    // A document's `count` already guards its statements.
    if (
      tree.name === 'try' &&
      tree.args.slice(1).every((arg) => literalValue(arg) === null || literalValue(arg) === '')
    ) {
      return followReference(code, first, isList);
    }
    return TRANSPARENT.has(tree.name) ? part(first, isList || tree.name === 'one') : undefined;
  }

  function followReference(code: Code, tree: Expression, isList: boolean): Group[] | undefined {
    const { address, rest } = splitAddress(traversalOf(tree) ?? []);
    const local = rest.length === 0 ? module.local(address) : undefined;
    if (local !== undefined) return read(local, isList);
    const source = address.startsWith(POLICY_DOCUMENT) ? module.scope(address) : undefined;
    if (!source || rest.some(({ kind }) => kind === 'splat' && !isList)) return undefined;
    const merged = ['source_policy_documents', 'override_policy_documents'].map(
      (name) => source.argument(name) ?? '[]',
    );
    const statements = source
      .nested('statement')
      .map((group) => ({ ...group, scope: statementScope(group.scope) }));
    const groups = [...statements, ...merged.flatMap((code) => read(code, true))];
    const [step] = rest;
    const picked =
      step?.kind === 'index'
        ? step.value === undefined
          ? cut(code, step).slice(1, -1)
          : toLiteral(step.value)
        : undefined;
    const usesIndex = module.addressesUsedBy(address).has('count.index');
    const own = instanceKey(source);
    const wrappers = instanceWrappers(source, usesIndex || (own !== undefined && picked !== undefined));
    return within(own && picked ? keyedWrappers(wrappers, own, picked) : wrappers, groups);
  }

  function decoded(value: Code): Group[] {
    return key === '.' ? itemGroups(value) : valueScope(value).nested(key);
  }

  function opaque(code: Code, isList: boolean): Group[] {
    const list = (text: Code): Code => `try(jsondecode(${text})${key === '.' ? '' : `.${key}`}, [])`;
    const over = `flatten([${isList ? `for text in flatten([${code}]) : ${list('text')}` : list(code)}])`;
    return [{ wrappers: [{ name: 'item', over, sized: over }], scope: valueScope('item') }];
  }

  return read(document, false);
}

/**
 * A template with fixed text in place of each resource's ARN, id or URL, which would make all of it unknown at plan.
 * No such value is a wildcard, so the verdict is the same.
 */
function withoutNewIds(code: Code, module: ModuleView): Code {
  const tree = treeOf(code);
  const variables = tree.kind === 'call' && tree.name === 'templatefile' ? tree.args[1] : undefined;
  const values =
    tree.kind === 'template'
      ? tree.parts.flatMap((part) => (part.kind === 'interpolation' ? [part.inner] : []))
      : variables?.kind === 'object'
        ? variables.items.map(({ value }) => value)
        : [];
  return values
    .filter((value) => isResourceId(module.resolved(cut(code, value)), module))
    .reduceRight((text, { start, end }) => `${text.slice(0, start)}"new"${text.slice(end)}`, code);
}

function isResourceId(code: Code, module: ModuleView): boolean {
  const { address, rest } = splitAddress(traversalOf(treeOf(code)) ?? []);
  const isResource = module.resources(address.split('.')[0] ?? '').length > 0;
  return (
    isResource &&
    rest.every(({ kind }) => kind !== 'splat') &&
    /(^|_)(arn|id|url)$/.test(String(rest.at(-1)?.value))
  );
}

function statementScope(statement: ArgumentScope): ArgumentScope {
  return {
    nested: () => [],
    argument(name) {
      if (name === 'Effect') return `coalesce(${statement.argument('effect') ?? 'null'}, "Allow")`;
      const [blocks, argument] = STATEMENT_PATHS[name] ?? [[], name];
      return collect(descend(statement, blocks), (scope) => scope.argument(argument));
    },
  };
}

/** JSON text as an HCL value. Text that is no JSON has no items; the provider refuses it. */
function literalJson(text: string): Code {
  try {
    return valueCode(JSON.parse(text));
  } catch {
    return '[]';
  }
}

function valueCode(value: unknown): Code {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(valueCode).join(', ')}]`;
  return `{ ${Object.entries(value)
    .map(([name, item]) => `${toKey(name)} = ${valueCode(item)}`)
    .join(', ')} }`;
}
