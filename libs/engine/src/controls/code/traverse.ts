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

function withChildren(code: Code, map: (child: Code) => Code): Code {
  // A splat that takes a plain object's place must not swallow the steps after it.
  const objectOf = (object: Code): Code => (closed(object) === object ? closed(map(object)) : map(object));
  switch (code.kind) {
    case 'literal':
    case 'variable':
      return code;
    case 'template':
      return { ...code, parts: code.parts.map((part) => (typeof part === 'string' ? part : map(part))) };
    case 'attr':
    case 'splat':
      return { ...code, object: objectOf(code.object) };
    case 'index':
      return { ...code, object: objectOf(code.object), key: map(code.key) };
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

export function childrenOf(code: Code): Code[] {
  const children: Code[] = [];
  withChildren(code, (child) => (children.push(child), child));
  return children;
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

/** A function of a node that is worked out once. */
export function memoized<Result>(compute: (code: Code) => Result): (code: Code) => Result {
  const results = new WeakMap<Code, Result>();
  return (code) => {
    if (!results.has(code)) results.set(code, compute(code));
    return results.get(code) as Result;
  };
}
