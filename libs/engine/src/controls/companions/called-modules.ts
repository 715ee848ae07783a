import {
  binary,
  call,
  conditional,
  constantOf,
  itemNamed,
  NULL,
  object,
  variable,
  type Code,
} from '../code/code';
import { isSameCode } from '../code/one-line';
import { addressesIn, referenceOf, rootOf, usesName } from '../code/references';
import { substitute } from '../code/substitute';
import { walkCode } from '../code/traverse';
import { instanceWrappers } from '../compile/instances';
import type { ArgumentScope } from '../compile/scope';
import type { Wrapper } from '../compile/wrappers';
import type { LocalCall, ModuleView, ResourceBlock } from '../module-view';
import { holderOf, type Holder } from './attachments';

/** A resource that may be a companion: one of the module's own, or of a module in the package that it calls. */
export interface Candidate extends Holder {
  readonly block: ResourceBlock;
  /** The module that declares it. */
  readonly home: ModuleView;
}

/** Modules may call each other in a ring, and calls and locals may double at each step. */
const [MAX_DEPTH, MAX_CANDIDATES, MAX_NODES] = [4, 200, 2000];

/** Stands for what only the called module can read, such as its data sources. */
const HIDDEN = 'hidden in a called module';

export const isHidden = (code: Code): boolean => usesName(code, HIDDEN);

export function candidatesOf(type: string, module: ModuleView, depth = 1): Candidate[] {
  const own = module.resources(type).map((block) => ({ ...holderOf(block.scope), block, home: module }));
  const below: Candidate[] = [];
  for (const local of depth > MAX_DEPTH ? [] : module.calls) {
    if (below.length >= MAX_CANDIDATES) break;
    const inner = candidatesOf(type, local.module, depth + 1);
    if (inner.length === 0) continue;
    // The call's `each` or `count` gets another name, since the companion may have its own.
    const name = depth === 1 ? 'call' : `call_${depth}`;
    const lift = lifting(local, name);
    const around = instanceWrappers(local.block.scope, true).map((wrapper) =>
      'name' in wrapper ? { ...wrapper, name } : wrapper,
    );
    for (const candidate of inner) {
      const wrappers = [...around, ...candidate.wrappers.map((wrapper) => mapWrapper(wrapper, lift))];
      below.push({ ...candidate, wrappers, lift: (code) => lift(candidate.lift(code)) });
    }
  }
  return [...own, ...below];
}

function mapWrapper(wrapper: Wrapper, map: (code: Code) => Code): Wrapper {
  if ('guard' in wrapper) return { guard: map(wrapper.guard) };
  return 'is' in wrapper ? { ...wrapper, is: map(wrapper.is) } : { ...wrapper, over: map(wrapper.over) };
}

/** Rewrites the called module's code as its caller would write it. */
function lifting({ block, module: called, caller }: LocalCall, name: string): (code: Code) => Code {
  const renamed = new Map(['each', 'count'].map((own) => [own, variable(name)]));
  const meanings = new Map<string, Code | undefined>();

  function meaningOf(address: string): Code | undefined {
    const local = called.local(address);
    if (local) return small(lift(local));
    const declared = called.scope(address);
    if (!declared) return ['path', 'local', 'var'].includes(rootOf(address)) ? variable(HIDDEN) : undefined;
    if (rootOf(address) !== 'var') return variable(HIDDEN);
    const passed = block.scope.argument(address.slice('var.'.length));
    return inputValue(passed && substitute(passed, renamed), declared, caller) ?? variable(HIDDEN);
  }

  function lift(code: Code): Code {
    for (const address of addressesIn(code)) {
      if (meanings.has(address)) continue;
      meanings.set(address, variable(HIDDEN));
      meanings.set(address, meaningOf(address));
    }
    const bindings = addressesIn(code).flatMap((address) => {
      const meaning = meanings.get(address);
      return meaning ? [[address, meaning] as const] : [];
    });
    return substitute(code, new Map(bindings));
  }

  return lift;
}

function small(code: Code): Code {
  let nodes = 0;
  walkCode(code, () => ++nodes <= MAX_NODES);
  return nodes > MAX_NODES ? variable(HIDDEN) : code;
}

/** What a variable holds, given the caller's argument. Undefined where the code does not tell. */
function inputValue(
  passed: Code | undefined,
  declaration: ArgumentScope,
  caller: ModuleView,
): Code | undefined {
  const [type, fallback] = [declaration.argument('type'), declaration.argument('default')];
  const byDefault = fallback && converted(fallback, type, caller);
  if (!passed) return byDefault;
  const value = converted(passed, type, caller);
  const takesNull = constantOf(declaration.argument('nullable')) !== false;
  return takesNull || !fallback ? value : orDefault(value, byDefault, caller);
}

function orDefault(
  value: Code | undefined,
  fallback: Code | undefined,
  caller: ModuleView,
): Code | undefined {
  if (!value || constantOf(value) === null) return value && fallback;
  const resolved = caller.resolved(value);
  const { address = 'var.', rest = [] } = referenceOf(resolved) ?? {};
  const isInput = /^(var|local|call(_\d+)?)\./.test(address);
  const refusesNull = rest.length === 0 && constantOf(caller.scope(address)?.argument('nullable')) === false;
  const isValue = ['literal', 'object', 'tuple', 'template', 'binary', 'unary', 'for'].includes(
    resolved.kind,
  );
  if (isValue || !isInput || refusesNull) return value;
  return fallback && conditional(binary(value, '==', null), fallback, value);
}

/** The value as a variable of this type takes it. */
function converted(value: Code, type: Code | undefined, caller: ModuleView): Code | undefined {
  const { address = '', rest = [] } = referenceOf(value) ?? {};
  const ownType = rest.length === 0 && rootOf(address) === 'var' && caller.scope(address)?.argument('type');
  if (!type || constantOf(value) === null || (ownType && isSameCode(ownType, type))) return value;
  if (type.kind === 'variable') {
    const isRight = typeof constantOf(value) === (type.name === 'bool' ? 'boolean' : type.name);
    const isText = type.name === 'string' && constantOf(value) === undefined;
    return type.name === 'any' || isRight || isText || 'operator' in value
      ? value
      : call(`to${type.name}`, value);
  }
  const [inner] = type.kind === 'call' ? type.args : [];
  if (type.kind !== 'call' || !inner) return undefined;
  const spelled = caller.resolved(value);
  if (type.name === 'object' && inner.kind === 'object' && spelled.kind === 'object') {
    const fields = inner.items.map(({ key, value: field }) => {
      const given = itemNamed(spelled, String(constantOf(key))) ?? NULL;
      const isOptional = field.kind === 'call' && field.name === 'optional';
      const [fieldType, fallback] = isOptional ? field.args : [field];
      const own = converted(given, fieldType, caller);
      const taken = fallback ? orDefault(own, converted(fallback, fieldType, caller), caller) : own;
      return [key, taken ?? variable(HIDDEN)] as const;
    });
    return object(fields);
  }
  if (type.name === 'map' && spelled.kind === 'object')
    return object(
      spelled.items.map((item) => [item.key, converted(item.value, inner, caller) ?? variable(HIDDEN)]),
    );
  let hasOptional = false;
  walkCode(type, (node) => void (hasOptional ||= node.kind === 'call' && node.name === 'optional'));
  if (hasOptional) return undefined;
  return type.name === 'set' ? call('toset', value) : value;
}
