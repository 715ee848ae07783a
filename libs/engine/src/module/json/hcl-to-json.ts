import { literalValue, objectKey, sourceOf, type Block, type Expression, type HclFile } from '@forkless/hcl';
import type { Path } from '../../paths';
import type { Json } from './json-tree';
import { keyMode, valueMode, type ValueMode } from './value-mode';

/** A block's body in JSON syntax. `path` is the types of the blocks down to and including it. */
export function bodyToJson(doc: HclFile, { body }: Block, path: Path): Json {
  const entries = new Map<string, Json>();
  for (const item of body.items) {
    if (item.kind === 'attribute') {
      const inner = [...path, item.name];
      entries.set(item.name, valueToJson(doc, item.value, valueMode(inner), inner));
    } else if (!entries.has(item.type)) {
      const blocks = body.blocks.filter(({ type }) => type === item.type);
      entries.set(item.type, blocksToJson(doc, blocks, [...path, item.type]));
    }
  }
  return Object.fromEntries(entries);
}

function blocksToJson(doc: HclFile, blocks: readonly Block[], path: Path): Json {
  const labelled = blocks.map((block) => ({ labels: block.labels, body: bodyToJson(doc, block, path) }));
  const names = new Set(labelled.map(({ labels }) => labels[0]));
  const distinct = !names.has(undefined) && names.size === blocks.length;
  if (distinct)
    return Object.fromEntries(
      labelled.map(({ labels, body }) => [labels[0], under(labels.slice(1), body)]),
    ) as Json;
  const each = labelled.map(({ labels, body }) => under(labels, body));
  return each.length === 1 ? (each[0] ?? null) : each;
}

export function under(keys: readonly string[], value: Json): Json {
  return keys.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}

/** Text that a template can hold only inside quotes. */
const NEEDS_ESCAPES = /\r(?!\n)|[$%]{2}\{|^\uFEFF/;

const asText = (text: string, mode: ValueMode) =>
  mode === 'template' ? text.replace(/([$%])\{/g, '$1$1{') : text;

function valueToJson(doc: HclFile, expression: Expression, mode: ValueMode, path: Path): Json {
  const code = sourceOf(doc, expression);
  const literal = literalValue(expression);
  const isExact =
    mode !== 'template' ||
    (typeof literal === 'number' ? String(literal) === code : !NEEDS_ESCAPES.test(String(literal)));
  if (literal !== undefined && isExact) return typeof literal === 'string' ? asText(literal, mode) : literal;
  if (expression.kind === 'tuple') return expression.items.map((item) => valueToJson(doc, item, mode, path));
  if (expression.kind === 'object') {
    const entries = expression.items.map((item): [string, Json] => {
      const key = objectKey(item);
      const computed = item.key.kind === 'parens' ? item.key.inner : item.key;
      const name = key === undefined ? interpolated(sourceOf(doc, computed), mode) : asText(key, mode);
      return [name, valueToJson(doc, item.value, keyMode(mode, path, name), path)];
    });
    return Object.fromEntries(entries);
  }
  if (expression.kind === 'template' && expression.form === 'quoted') {
    const { parts } = expression;
    // Text that ends in "$" would escape the interpolation after it.
    const isPlain = parts.every((part) =>
      part.kind === 'text'
        ? !/[$%]$/.test(part.value) && !NEEDS_ESCAPES.test(part.value)
        : part.kind === 'interpolation',
    );
    if (isPlain)
      return parts
        .map((part) => (part.kind === 'text' ? asText(part.value, mode) : sourceOf(doc, part)))
        .join('');
  }
  return interpolated(code, mode);
}

function interpolated(code: string, mode: ValueMode): string {
  // A heredoc's closing marker needs its line end.
  return mode === 'bare' ? code : `\${${code}${code.startsWith('<<') ? '\n' : ''}}`;
}
