import { objectKey, parseExpression, type Expression, type TemplatePart } from '@forkless/hcl';
import { call, closed, conditional, loop, toCode, type Code } from './code';

type Template = Extract<Expression, { kind: 'template' }>;

const converted = new WeakMap<Expression, Code>();

/** Code that was written as text: in a remedy, or a test. */
export function parseCode(text: string): Code {
  return fromSyntax(parseExpression(text), text);
}

/** A parsed expression with the same meaning, less its layout, comments and positions in `text`. */
export function fromSyntax(expression: Expression, text: string): Code {
  const code = converted.get(expression) ?? convert(expression, text);
  converted.set(expression, code);
  return code;
}

function objectOf(node: Extract<Expression, { object: unknown }>, text: string): Code {
  const { object } = node;
  const isClosed = object.kind === 'parens' || object.kind === 'template' || endsDottedSplat(node, text);
  return isClosed ? closed(convert(object, text)) : convert(object, text);
}

function convert(node: Expression, text: string): Code {
  switch (node.kind) {
    case 'literal':
      return typeof node.value === 'number'
        ? { kind: 'literal', value: node.value, spelling: text.slice(node.start, node.end) }
        : toCode(node.value);
    case 'template':
      return template(node, text);
    case 'variable':
      return { kind: 'variable', name: node.name };
    case 'attr':
      return { kind: 'attr', object: objectOf(node, text), name: node.name };
    case 'index':
      return { kind: 'index', object: objectOf(node, text), key: convert(node.key, text) };
    case 'splat':
      return { kind: 'splat', object: objectOf(node, text) };
    case 'parens':
      return convert(node.inner, text);
    case 'call':
      return {
        kind: 'call',
        name: node.name,
        args: node.args.map((child) => convert(child, text)),
        expands: node.expands,
      };
    case 'tuple':
      return { kind: 'tuple', items: node.items.map((child) => convert(child, text)) };
    case 'object': {
      const items = node.items.map((item) => ({
        key: toCode(objectKey(item) ?? convert(item.key, text)),
        value: convert(item.value, text),
      }));
      return { kind: 'object', items };
    }
    case 'for':
      return loop({
        keyName: node.keyName,
        valueName: node.valueName,
        collection: convert(node.collection, text),
        key: node.key && convert(node.key, text),
        grouped: node.grouped,
        value: convert(node.value, text),
        condition: node.condition && convert(node.condition, text),
      });
    case 'unary': {
      const operand = convert(node.operand, text);
      return node.operator === '-' &&
        operand.kind === 'literal' &&
        typeof operand.value === 'number' &&
        operand.value > 0
        ? { kind: 'literal', value: -operand.value, spelling: `-${operand.spelling}` }
        : { kind: 'unary', operator: node.operator, operand };
    }
    case 'binary':
      return {
        kind: 'binary',
        operator: node.operator,
        left: convert(node.left, text),
        right: convert(node.right, text),
      };
    case 'conditional':
      return conditional(
        convert(node.condition, text),
        convert(node.whenTrue, text),
        convert(node.whenFalse, text),
      );
  }
}

/** In `a.*.b[0]` the brackets take from the whole list, while in `a[*].b[0]` they take from each item. */
function endsDottedSplat(node: Expression, text: string): boolean {
  if (!('object' in node) || text[node.end - 1] !== ']') return false;
  for (let step = node.object; 'object' in step && text[step.end - 1] !== ']'; step = step.object) {
    if (step.kind === 'splat') return true;
  }
  return false;
}

function template(node: Template, text: string): Code {
  const margins = marginsOf(node, text);

  function piece(part: TemplatePart): string | Code {
    if (part.kind === 'interpolation') return convert(part.inner, text);
    if (part.kind === 'if')
      return conditional(convert(part.condition, text), joined(part.whenTrue), joined(part.whenFalse));
    if (part.kind === 'loop') {
      const { keyName, valueName, collection, parts } = part;
      const value = joined(parts);
      return call('join', '', loop({ keyName, valueName, collection: convert(collection, text), value }));
    }
    const value = part.value.slice(margins.get(part) ?? 0);
    const started = text.startsWith('~}', part.start - 2) ? value.trimStart() : value;
    return text.startsWith('{~', part.end + 1) ? started.trimEnd() : started;
  }

  function joined(source: readonly TemplatePart[]): Code {
    const parts: (string | Code)[] = [];
    for (const next of source.map(piece)) {
      const last = parts.at(-1);
      if (typeof next === 'string' && typeof last === 'string') parts[parts.length - 1] = last + next;
      else if (next !== '') parts.push(next);
    }
    const [only = ''] = parts;
    if (parts.length > 1) return { kind: 'template', parts };
    return typeof only === 'string' ? toCode(only) : call('tostring', only);
  }

  // `"${x}"` is x itself, whatever its type.
  const [first, second] = node.parts;
  return first?.kind === 'interpolation' && !second ? convert(first.inner, text) : joined(node.parts);
}

/** How much of each line's start an indented heredoc drops. */
function marginsOf({ form, parts }: Template, text: string): Map<TemplatePart, number> {
  if (form !== 'indented') return new Map();
  const indentOf = ({ start }: TemplatePart) => text.slice(start, text.indexOf('\n', start)).search(/\S/);
  const leads = parts
    .flatMap(withNested)
    .filter((part) => text[part.start - 1] === '\n' && indentOf(part) >= 0);
  const margin = leads.reduce((least, part) => Math.min(least, indentOf(part)), Infinity);
  return new Map(leads.map((part) => [part, margin]));
}

function withNested(part: TemplatePart): TemplatePart[] {
  if (part.kind === 'if') return [part, ...[...part.whenTrue, ...part.whenFalse].flatMap(withNested)];
  return part.kind === 'loop' ? [part, ...part.parts.flatMap(withNested)] : [part];
}
