import { closed, type Code, type CodeOf } from './code';

/** The node with each child replaced; the node itself where none changed. */
export function mapChildren(code: Code, map: (child: Code) => Code): Code {
  let changed = false;
  const mapped = withChildren(code, (child) => {
    const next = map(child);
    changed ||= next !== child;
    return next;
  });
  return changed ? mapped : code;
}

/** A splat that takes a plain object's place must not swallow the steps after it. */
const mapObject = (object: Code, map: (child: Code) => Code): Code =>
  closed(object) === object ? closed(map(object)) : map(object);

function withChildren(code: Code, map: (child: Code) => Code): Code {
  switch (code.kind) {
    case 'literal':
    case 'variable':
      return code;
    case 'template':
      return { ...code, parts: code.parts.map((part) => (typeof part === 'string' ? part : map(part))) };
    case 'attr':
    case 'splat':
      return { ...code, object: mapObject(code.object, map) };
    case 'index':
      return { ...code, object: mapObject(code.object, map), key: map(code.key) };
    case 'parens':
      return { ...code, inner: map(code.inner) };
    case 'call':
      return { ...code, args: code.args.map((arg) => map(arg)) };
    case 'tuple':
      return { ...code, items: code.items.map((item) => map(item)) };
    case 'object':
      return { ...code, items: code.items.map(({ key, value }) => ({ key: map(key), value: map(value) })) };
    case 'for':
      return withLoopBody({ ...code, collection: map(code.collection) }, map);
    case 'unary':
      return { ...code, operand: map(code.operand) };
    case 'binary':
      return { ...code, left: map(code.left), right: map(code.right) };
    case 'conditional': {
      const { condition, whenTrue, whenFalse } = code;
      return { ...code, condition: map(condition), whenTrue: map(whenTrue), whenFalse: map(whenFalse) };
    }
  }
}

/** The loop with the parts replaced in which its names are bound. */
export function withLoopBody(code: CodeOf<'for'>, map: (child: Code) => Code): CodeOf<'for'> {
  const { key, value, condition } = code;
  return { ...code, key: key && map(key), value: map(value), condition: condition && map(condition) };
}

/** In the order in which `mapChildren` visits them. */
export function childrenOf(code: Code): readonly Code[] {
  switch (code.kind) {
    case 'literal':
    case 'variable':
      return [];
    case 'template':
      return code.parts.filter((part) => typeof part !== 'string');
    case 'attr':
    case 'splat':
      return [code.object];
    case 'index':
      return [code.object, code.key];
    case 'parens':
      return [code.inner];
    case 'call':
      return code.args;
    case 'tuple':
      return code.items;
    case 'object':
      return code.items.flatMap(({ key, value }) => [key, value]);
    case 'for':
      return [code.collection, code.key, code.value, code.condition].filter((part) => part !== undefined);
    case 'unary':
      return [code.operand];
    case 'binary':
      return [code.left, code.right];
    case 'conditional':
      return [code.condition, code.whenTrue, code.whenFalse];
  }
}

/** A node's first child, that one's first child, and so on. */
export function firstOperand(code: Code, depth: number): Code {
  const [first] = childrenOf(code);
  return first && depth > 0 ? firstOperand(first, depth - 1) : code;
}

/** Visits a node and all below it. Returning false skips a node's children. */
export function walkCode(code: Code, visit: (node: Code) => unknown): void {
  if (visit(code) !== false) for (const child of childrenOf(code)) walkCode(child, visit);
}

/** Its subclasses put their private fields on the node that it is given. */
const OnNode = function (code: Code) {
  return code;
} as unknown as new (code: Code) => object;

/**
 * A function of a node that is worked out once. The result is kept in a private field of the node, which no copy
 * takes along. A WeakMap would do the same, but is slower.
 */
export function memoized<Result>(compute: (code: Code) => Result): (code: Code) => Result {
  class Memo extends OnNode {
    readonly #result: Result;

    constructor(code: Code, result: Result) {
      super(code);
      this.#result = result;
    }

    static of(code: Code): Result {
      return (#result in code ? code : new Memo(code, compute(code))).#result;
    }
  }
  return (code) => Memo.of(code);
}
