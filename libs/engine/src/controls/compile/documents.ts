import {
  attr,
  binary,
  call,
  conditional,
  constantOf,
  loop,
  NULL,
  object,
  toCode,
  tuple,
  variable,
  type Code,
} from '../code/code';
import { referenceOf, rootOf } from '../code/references';
import type { ModuleView } from '../module-view';
import { not } from './formula';
import { instanceKey, instanceWrappers, keyedWrappers } from './instances';
import {
  collect,
  descend,
  eachItemOf,
  itemGroups,
  valueScope,
  within,
  type ArgumentScope,
  type Group,
} from './scope';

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
    if (code.kind === 'literal')
      return typeof code.value === 'string' ? decoded(literalJson(code.value)) : [];
    return (
      (++steps <= MAX_STEPS ? follow(code, isList) : undefined) ?? opaque(withoutNewIds(code, module), isList)
    );
  }

  function follow(code: Code, isList: boolean): Group[] | undefined {
    const part = (node: Code): Group[] => read(node, isList);
    if (code.kind === 'tuple') return code.items.flatMap(part);
    if (code.kind === 'conditional') {
      return [
        ...within([{ guard: code.condition }], part(code.whenTrue)),
        ...within([{ guard: toCode(not(code.condition)) }], part(code.whenFalse)),
      ];
    }
    if (code.kind !== 'call') return followReference(code, isList);
    const { name, args } = code;
    const [first, second] = args;
    if (!first || code.expands) return undefined;
    if (name === 'jsonencode') return decoded(first);
    if (name === 'concat') return args.flatMap(part);
    if (name === 'join' && second) return read(second, true);
    if (name === 'coalesce' && second && args.length === 2) {
      const isGiven = binary(binary(first, '!=', null), '&&', binary(first, '!=', ''));
      return read(conditional(isGiven, first, second), false);
    }
    // A document's `count` already guards its statements.
    if (name === 'try' && args.slice(1).every((arg) => constantOf(arg) === null || constantOf(arg) === ''))
      return followReference(first, isList);
    return TRANSPARENT.has(name) ? read(first, isList || name === 'one') : undefined;
  }

  function followReference(code: Code, isList: boolean): Group[] | undefined {
    const { address = '', rest = [] } = referenceOf(code) ?? {};
    const local = rest.length === 0 ? module.local(address) : undefined;
    if (local) return read(local, isList);
    const source = address.startsWith(POLICY_DOCUMENT) ? module.scope(address) : undefined;
    if (!source || rest.some(({ node }) => node.kind === 'splat' && !isList)) return undefined;
    const merged = ['source_policy_documents', 'override_policy_documents'].flatMap(
      (name) => source.argument(name) ?? [],
    );
    const statements = source
      .nested('statement')
      .map((group) => ({ ...group, scope: statementScope(group.scope) }));
    const groups = [...statements, ...merged.flatMap((code) => read(code, true))];
    const picked = rest[0]?.node.kind === 'index' ? rest[0].node.key : undefined;
    const usesIndex = module.addressesUsedBy(address).has('count.index');
    const own = instanceKey(source);
    const wrappers = instanceWrappers(source, usesIndex || (own !== undefined && picked !== undefined));
    return within(own && picked ? keyedWrappers(wrappers, own, picked) : wrappers, groups);
  }

  function decoded(value: Code): Group[] {
    return key === '.' ? itemGroups(value) : valueScope(value).nested(key);
  }

  function opaque(code: Code, isList: boolean): Group[] {
    const list = (text: Code): Code => {
      const whole = call('jsondecode', text);
      return call('try', key === '.' ? whole : attr(whole, key), tuple([]));
    };
    const texts = {
      valueName: 'text',
      collection: call('flatten', tuple([code])),
      value: list(variable('text')),
    };
    return [eachItemOf(call('flatten', isList ? loop(texts) : tuple([list(code)])))];
  }

  return read(document, false);
}

/**
 * A template with fixed text in place of each resource's ARN, id or URL, which would make all of it unknown at plan.
 * No such value is a wildcard, so the verdict is the same.
 */
function withoutNewIds(code: Code, module: ModuleView): Code {
  const isId = (value: Code): boolean => isResourceId(module.resolved(value), module);
  if (code.kind === 'template')
    return {
      ...code,
      parts: code.parts.map((part) => (typeof part !== 'string' && isId(part) ? 'new' : part)),
    };
  const [path, variables] = code.kind === 'call' && code.name === 'templatefile' ? code.args : [];
  if (!path || variables?.kind !== 'object') return code;
  return call(
    'templatefile',
    path,
    object(variables.items.map(({ key, value }) => [key, isId(value) ? 'new' : value])),
  );
}

function isResourceId(code: Code, module: ModuleView): boolean {
  const { address = '', rest = [] } = referenceOf(code) ?? {};
  return (
    module.resources(rootOf(address)).length > 0 &&
    rest.every(({ node }) => node.kind !== 'splat') &&
    /(^|_)(arn|id|url)$/.test(String(rest.at(-1)?.value))
  );
}

function statementScope(statement: ArgumentScope): ArgumentScope {
  return {
    nested: () => [],
    argument(name) {
      if (name === 'Effect') return call('coalesce', statement.argument('effect') ?? NULL, 'Allow');
      const [blocks, argument] = STATEMENT_PATHS[name] ?? [[], name];
      return collect(descend(statement, blocks), (scope) => scope.argument(argument));
    },
  };
}

/** JSON text as an HCL value. Text that is no JSON has no items; the provider refuses it. */
function literalJson(text: string): Code {
  try {
    return valueCode(JSON.parse(text) as Json);
  } catch {
    return tuple([]);
  }
}

type Json = string | number | boolean | null | Json[] | { [name: string]: Json };

function valueCode(value: Json): Code {
  if (typeof value !== 'object' || value === null) return toCode(value);
  if (Array.isArray(value)) return tuple(value.map(valueCode));
  return object(Object.entries(value).map(([name, item]) => [name, valueCode(item)]));
}
