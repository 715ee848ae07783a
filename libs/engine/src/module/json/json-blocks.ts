import type { JsonContainer, JsonNode } from './json-tree';

export interface JsonBlock {
  readonly labels: readonly string[];
  readonly body: JsonContainer;
  /** The containers above the body, outermost first. */
  readonly parents: readonly JsonContainer[];
}

/** The blocks under a node. Each label is a level of objects, and any level may be an array of them. */
export function jsonBlocks(node: JsonNode, labelCount: number): JsonBlock[] {
  if (node.kind === 'scalar') return [];
  if (node.kind === 'object' && labelCount === 0) return [{ labels: [], body: node, parents: [] }];
  const isLabel = node.kind === 'object';
  return node.members.flatMap(({ key, value }) =>
    jsonBlocks(value, labelCount - Number(isLabel)).map(({ labels, body, parents }) => ({
      labels: isLabel ? [key, ...labels] : labels,
      body,
      parents: [node, ...parents],
    })),
  );
}

/** The root's properties, each as if it were a block labelled with its name. The root may be an array of objects. */
export function sections(root: JsonNode): JsonBlock[] {
  return jsonBlocks(root, 0).flatMap(({ body, parents }) =>
    body.members.flatMap(({ key, value }) =>
      value.kind === 'scalar' ? [] : [{ labels: [key], body: value, parents: [...parents, body] }],
    ),
  );
}
