import type { Attribute, Body, Expression, Node, Range } from './syntax/ast';

function childrenOf(node: Node): readonly (Node | undefined)[] {
  switch (node.kind) {
    case 'literal':
    case 'variable':
    case 'text':
      return [];
    case 'attr':
    case 'splat':
      return [node.object];
    case 'index':
      return [node.object, node.key];
    case 'template':
      return node.parts;
    case 'call':
      return node.args;
    case 'tuple':
      return node.items;
    case 'object':
      // A bare key is a name, not a reference.
      return node.items.flatMap(({ key, value }) => (key.kind === 'variable' ? [value] : [key, value]));
    case 'for':
      return [node.collection, node.key, node.value, node.condition];
    case 'loop':
      return [node.collection, ...node.parts];
    case 'unary':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse];
    case 'if':
      return [node.condition, ...node.whenTrue, ...node.whenFalse];
    case 'parens':
    case 'interpolation':
      return [node.inner];
  }
}

/** Visits a node and all below it in source order. Returning false skips a node's children. */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  // Operator chains are as deep as they are long, so recursion would not do.
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (visit(node) === false) continue;
    for (const child of childrenOf(node).toReversed()) if (child) pending.push(child);
  }
}

/** Visits every attribute of a body and of the blocks nested in it. */
export function walkBody(body: Body, visit: (attribute: Attribute) => void): void {
  for (const item of body.items) {
    if (item.kind === 'attribute') visit(item);
    else walkBody(item.body, visit);
  }
}

/** One step of a traversal. Its range includes the dot or brackets. */
export interface Step extends Range {
  readonly kind: 'name' | 'index' | 'splat';
  /** The name or constant key; undefined for a splat or a computed key. */
  readonly value: string | number | undefined;
}

export interface Reference extends Range {
  readonly steps: readonly Step[];
}

/** The steps of `a.b[0]`, or undefined for an expression that is no traversal from a variable. */
export function traversalOf(expression: Node): Step[] | undefined {
  const steps: Step[] = [];
  let node = expression;
  for (; 'object' in node; node = node.object) {
    const [start, end] = [node.object.end, node.end];
    if (node.kind === 'attr') steps.push({ kind: 'name', value: node.name, start, end });
    else
      steps.push({ kind: node.kind, value: node.kind === 'index' ? keyOf(node.key) : undefined, start, end });
  }
  if (node.kind !== 'variable') return undefined;
  steps.push({ kind: 'name', value: node.name, start: node.start, end: node.end });
  return steps.reverse();
}

function keyOf(key: Expression): string | number | undefined {
  const value = key.kind === 'literal' ? key.value : undefined;
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

/** Every traversal that starts at a variable which no `for` in the expression binds. */
export function references(expression: Expression): Reference[] {
  const found: Reference[] = [];
  const seen = new Set<Node>();
  let loops: Extract<Node, { kind: 'for' | 'loop' }>[] = [];
  walk(expression, (node) => {
    if (node.kind === 'for' || node.kind === 'loop')
      loops = [...loops.filter(({ end }) => end > node.start), node];
    if ('object' in node) seen.add(node.object);
    const steps = seen.has(node) ? undefined : traversalOf(node);
    if (steps === undefined) return;
    const root = steps[0]?.value;
    const { start, end } = node;
    const bound = loops.some(
      (loop) =>
        start >= loop.collection.end &&
        start < loop.end &&
        (root === loop.valueName || root === loop.keyName),
    );
    if (!bound) found.push({ steps, start, end });
  });
  return found;
}
