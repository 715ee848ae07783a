import { format, HclSyntaxError, parse } from '@forkless/hcl';
import type { ProviderSchemas } from '../../model/provider-schemas';
import { ConfigFile } from '../config-file';
import { LABEL_COUNTS, schemaOf } from '../language-schema';
import { TopBlock } from '../top-block';
import { bodyToJson, under } from './hcl-to-json';
import { jsonBlocks, sections, type JsonBlock } from './json-blocks';
import { JsonEditor } from './json-editor';
import { blockToHcl } from './json-to-hcl';
import { printJson, type Json, type JsonContainer, type JsonDocument, type JsonNode } from './json-tree';
import { parseJson } from './parse-json';

/**
 * A file in JSON syntax. Its blocks are translated to native syntax, so that every operation is written once;
 * what differs after the edits is carried back into the JSON.
 */
export class JsonFile extends ConfigFile {
  private readonly json: JsonDocument;
  private readonly root: JsonContainer;
  private readonly places = new Map<TopBlock, JsonBlock>();

  constructor(path: string, text: string, schemas: ProviderSchemas) {
    super(path);
    this.json = parseJson(text, path);
    const { root } = this.json;
    if (root.kind === 'scalar') throw new HclSyntaxError(path, text, root.start, 'Expected a JSON object');
    this.root = root;
    for (const {
      labels: [kind = ''],
      body,
      parents,
    } of sections(root)) {
      const labelCount = LABEL_COUNTS.get(kind);
      for (const found of labelCount === undefined ? [] : jsonBlocks(body, labelCount)) {
        const top = this.translate(kind, found, text, schemas);
        this.blocks.push(top);
        this.places.set(top, { ...found, parents: [...parents, ...found.parents] });
      }
    }
  }

  private translate(kind: string, found: JsonBlock, text: string, schemas: ProviderSchemas): TopBlock {
    try {
      const code = blockToHcl([kind], found, schemaOf(kind, found.labels[0] ?? '', schemas));
      const doc = parse(format(`${code}\n`), this.path);
      const [block] = doc.body.blocks;
      if (block === undefined) throw new Error('A JSON block was translated to no block');
      return new TopBlock(this, doc, block);
    } catch (error) {
      if (!(error instanceof HclSyntaxError)) throw error;
      throw new HclSyntaxError(this.path, text, found.body.start, `${error.reason}, in this ${kind} block`);
    }
  }

  protected styled(_anchor: TopBlock, code: string): string {
    return format(`${code.trim()}\n`);
  }

  render(): string {
    const editor = new JsonEditor(this.root);
    const byNode = new Map<JsonNode, TopBlock>();
    for (const top of this.blocks) {
      const place = this.places.get(top);
      const { type, labels } = top.block;
      const now = () => bodyToJson(top.doc, top.block, [type]);
      if (place && top.removed) prune(editor, place);
      else if (place && top.edited)
        editor.update(place.body, bodyToJson(top.originalDoc, top.original, [type]), now());
      if (!top.removed) byNode.set(place?.body ?? insert(editor, this.root, [type, ...labels], now()), top);
    }
    const { before, after } = this.json;
    const firstLine = before.split('\n').length;
    const printed = printJson(this.root, (node, lineEnds) => {
      const top = byNode.get(node);
      if (top) top.line = firstLine + lineEnds;
    });
    return before + printed + after;
  }
}

/** Removes a block, and the levels of labels that it leaves empty. */
function prune(editor: JsonEditor, { body, parents }: JsonBlock): void {
  let gone = body;
  for (const parent of parents.toReversed()) {
    editor.remove(parent, ({ value }) => value === gone);
    if (parent.members.length > 0) return;
    gone = parent;
  }
}

/** Adds a block below the levels that exist. */
function insert(editor: JsonEditor, container: JsonContainer, keys: readonly string[], body: Json): JsonNode {
  if (container.kind === 'array') return editor.append(container, '', under(keys, body));
  const [key = '', ...rest] = keys;
  const member = container.members.find((candidate) => candidate.key === key);
  if (member === undefined || member.value.kind === 'scalar')
    return editor.append(container, key, under(rest, body));
  if (rest.length === 0 && member.value.kind === 'object') {
    // One more block of this name: the one that is there moves into an array.
    const existing = { lead: '', key: '', head: '', value: member.value, trail: '' };
    member.value = { kind: 'array', start: existing.value.start, members: [existing], tail: '' };
  }
  return insert(editor, member.value, rest, body);
}
