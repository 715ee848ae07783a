import {
  embeddable,
  HclSyntaxError,
  isIdentifier,
  parseExpression,
  quote,
  readable,
  sourceOf,
  spliceText,
  type Splice,
  toKey,
  walk,
} from '@forkless/hcl';
import type { Path } from '../../paths';
import { bodyOf, childOf, type BodySchema } from '../language-schema';
import { jsonBlocks, type JsonBlock } from './json-blocks';
import type { JsonNode } from './json-tree';
import { keyMode, valueMode, type ValueMode } from './value-mode';

const LABELLED_BLOCKS = new Set(['dynamic', 'provisioner', 'backend', 'provider_meta']);

/** A block in native syntax. `path` is the types of the blocks down to and including it. */
export function blockToHcl(path: Path, { labels, body }: JsonBlock, schema: BodySchema): string {
  const type = path.at(-1);
  const lines = body.members.flatMap(({ key, value }) => {
    if (!isIdentifier(key)) return [];
    const inner = [...path, key];
    const node = childOf(schema, key);
    const isContent = type === 'dynamic' && key === 'content';
    const takesBlocks = type !== 'dynamic' && !['locals', 'module'].includes(path[0] ?? '');
    const isBlock = node
      ? node.kind === 'block'
      : takesBlocks && (key === 'dynamic' || isListOfBodies(value));
    if (!isBlock && !isContent) return [`${key} = ${valueToHcl(value, valueMode(inner), inner)}`];
    return jsonBlocks(value, Number(LABELLED_BLOCKS.has(key))).map((block) => {
      // A dynamic block hands the schema of what it generates on to its content.
      const nested = key === 'dynamic' ? childOf(schema, block.labels[0] ?? '') : node;
      return blockToHcl(inner, block, isContent ? schema : bodyOf(nested));
    });
  });
  return [`${[type, ...labels.map(quote)].join(' ')} {`, ...lines, '}'].join('\n');
}

/** Without a schema nothing tells blocks from a list of objects. Either is written back the same. */
function isListOfBodies(node: JsonNode): boolean {
  const isBody = (body: JsonNode) =>
    body.kind === 'object' && body.members.every(({ key }) => isIdentifier(key));
  return node.kind === 'array' && node.members.length > 0 && node.members.every(({ value }) => isBody(value));
}

function valueToHcl(node: JsonNode, mode: ValueMode, path: Path): string {
  if (node.kind === 'scalar') {
    return node.raw.startsWith('"') ? stringToHcl(JSON.parse(node.raw) as string, mode) : node.raw;
  }
  if (node.kind === 'array')
    return `[${node.members.map(({ value }) => valueToHcl(value, mode, path)).join(', ')}]`;
  const items = node.members.map(({ key, value }) => {
    const name = mode === 'text' || isIdentifier(key) ? toKey(key) : `(${stringToHcl(key, mode)})`;
    return `${name} = ${valueToHcl(value, keyMode(mode, path, key), path)}`;
  });
  return `{ ${items.join(', ')} }`;
}

function stringToHcl(text: string, mode: ValueMode): string {
  if (mode === 'template' && /[$%]\{/.test(text)) return templateToHcl(readable(text));
  return mode === 'bare' && !text.includes('\n') && !/#|\/\//.test(text) && parses(text) ? text : quote(text);
}

function parses(code: string): boolean {
  try {
    return Boolean(parseExpression(code));
  } catch (error) {
    if (error instanceof HclSyntaxError) return false;
    throw error;
  }
}

/** A JSON string is a template without escapes or quotes, which is what a heredoc's inside is. */
function templateToHcl(text: string): string {
  const marker = 'END_OF_JSON_STRING';
  const source = { text: `<<${marker}\n${text}\n${marker}` };
  const template = parseExpression(source.text);
  const [first, second, third] = template.kind === 'template' ? template.parts : [];
  if (first?.kind === 'interpolation' && second?.kind === 'text' && second.value === '\n' && !third) {
    const code = sourceOf(source, first.inner);
    return !code.includes('\n') || parses(code) ? embeddable(code) : `(${embeddable(code)})`;
  }
  const splices: Splice[] = [];
  walk(template, (node) => {
    if (node.kind === 'text') {
      // As `quote` spells them, so that the same text compares equal in both syntaxes.
      const escaped = sourceOf(source, node).replace(/[^ -~]|["\\]/gu, (char) => quote(char).slice(1, -1));
      splices.push({ start: node.start, end: node.end, text: escaped });
    }
    return node === template || node.kind === 'if' || node.kind === 'loop';
  });
  return `"${spliceText(source.text, splices).slice(`<<${marker}\n`.length, -`\\n${marker}`.length)}"`;
}
