import { objectKey, tokenKey } from './query';
import type { Expression, ObjectExpression } from './syntax/ast';

type Template = Extract<Expression, { kind: 'template' }>;

/**
 * Equal only for expressions that mean the same. It is blind to layout, comments, line ends, needless parentheses, the
 * order of an object's keys, and how a text is spelt. It works nothing out: `1 + 1` is not `2`.
 */
export function meaningOf(expression: Expression): string {
  let meaning = '';
  // Operator chains are as deep as they are long, so recursion would not do.
  const pending: (Expression | string)[] = [expression];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') meaning += next;
    else for (const part of partsOf(unwrapped(next)).toReversed()) pending.push(part);
  }
  return meaning;
}

/** Without parentheses around it, and `"${x}"` as `x`. */
function unwrapped(expression: Expression): Expression {
  if (expression.kind === 'parens') return unwrapped(expression.inner);
  const [only, other] =
    expression.kind === 'template' && expression.form === 'quoted' ? expression.parts : [];
  return only?.kind === 'interpolation' && !other ? unwrapped(only.inner) : expression;
}

const listed = (items: readonly Expression[]) => items.flatMap((item) => [item, ',']);

function partsOf(node: Expression): (Expression | string)[] {
  switch (node.kind) {
    case 'literal':
      return [node.source ?? JSON.stringify(node.value)];
    case 'variable':
      return [node.name];
    case 'attr':
      return [...stepped(node.object), `.${node.name}`];
    case 'index':
      return [...stepped(node.object), node.key.end === node.end ? '.[' : '[', node.key, ']'];
    case 'splat':
      return [...stepped(node.object), node.dotted ? '.*' : '[*]'];
    case 'template':
      return [node.source === undefined ? textOf(node) : `<${JSON.stringify(tokenKey(node.source))}>`];
    case 'call':
      return [`${node.name}(`, ...listed(node.args), node.expands ? '...)' : ')'];
    case 'tuple':
      return ['[', ...listed(node.items), ']'];
    case 'object':
      return [`{${entriesOf(node).join()}}`];
    case 'for': {
      const { keyName = '', valueName, collection, key, value, grouped, condition } = node;
      const made = [...(key ? [key, '=>'] : []), value, grouped ? '...' : ''];
      return [`(for ${keyName},${valueName} in `, collection, ':', ...made, ' if ', condition ?? '', ')'];
    }
    case 'unary':
      return [`(${node.operator}`, node.operand, ')'];
    case 'binary':
      return ['(', node.left, ` ${node.operator} `, node.right, ')'];
    case 'conditional':
      return ['(', node.condition, '?', node.whenTrue, ':', node.whenFalse, ')'];
    case 'parens':
      return [node.inner];
  }
}

/** Parentheses end a splat: the next step takes from the list, not from each element. */
function stepped(object: Expression): (Expression | string)[] {
  let inner = unwrapped(object);
  if (inner === object) return [object];
  while (inner.kind === 'attr' || inner.kind === 'index') inner = inner.object;
  return inner.kind === 'splat' ? ['(', object, ')'] : [object];
}

function entriesOf({ items }: ObjectExpression): string[] {
  const keys = items.map(objectKey);
  const entries = items.map(
    ({ key, value }, i) => `${JSON.stringify(keys[i]) ?? `(${meaningOf(key)})`}=${meaningOf(value)}`,
  );
  // Of two equal keys, the later wins.
  return keys.includes(undefined) || new Set(keys).size < keys.length ? entries : entries.sort();
}

function textOf({ form, parts }: Template): string {
  const indents = parts.map((part, i) => {
    const previous = parts[i - 1];
    const startsLine = !previous || (previous.kind === 'text' && previous.value.endsWith('\n'));
    if (form !== 'indented' || !startsLine) return Infinity;
    if (part.kind !== 'text') return 0;
    return /^\s*\n$/.test(part.value) ? Infinity : part.value.search(/\S|$/);
  });
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  const pieces: string[] = [];
  let text = '';
  for (const [i, part] of parts.entries()) {
    if (part.kind === 'interpolation') {
      pieces.push(JSON.stringify(text), meaningOf(part.inner));
      text = '';
    } else if (part.kind === 'text') {
      const line = form === 'quoted' ? part.value : part.value.replace('\r\n', '\n');
      text += indents[i] === Infinity ? line : line.slice(least);
    }
  }
  return pieces.length === 0 ? JSON.stringify(text) : `<${[...pieces, JSON.stringify(text)].join()}>`;
}
