import { type Attribute, type Block, decodeSource, parse, references, walkBody } from '@forkless/hcl';
import { CONFIGURATION } from './module-tree';

/** What other directories can wait for, and what leads out to them. */
const [ENTRANCE, EXIT] = [/^(output|argument|provider)\./, /^(var|module|provider)\./];

function addressesIn({ value }: Attribute): string[] {
  return references(value).map(({ steps }) => {
    const names = steps.map((step) => step.value);
    return (names[0] === 'module' ? names : names.slice(0, names[0] === 'data' ? 3 : 2)).join('.');
  });
}

/** The nodes of a block in the client's graph, each with what it refers to. */
function nodesOf({ type, labels, body }: Block): [string, string[]][] {
  const prefix = type === 'locals' ? 'local' : type === 'module' ? `argument.${labels.join()}` : undefined;
  if (prefix) return body.attributes.map((each) => [`${prefix}.${each.name}`, addressesIn(each)]);
  const used: string[] = [];
  walkBody(body, (attribute) => used.push(...addressesIn(attribute)));
  if (type === 'resource' || type === 'data') used.push(`provider.${labels[0]?.split('_')[0]}`);
  const kind = type === 'resource' ? [] : [type === 'variable' ? 'var' : type];
  return [[[...kind, ...labels].join('.'), used]];
}

/**
 * All that a cycle through other directories can use of this one: which of its outputs, call arguments and providers
 * waits for which variable, called module or provider. JSON is not read, and stands for itself.
 */
export function outerDependencies(files: readonly (readonly [string, Uint8Array])[]): Set<string> {
  const found = new Set<string>();
  const graph = new Map<string, string[]>();
  for (const [name, content] of files.filter(([path]) => CONFIGURATION.test(path) && !path.includes('/'))) {
    const text = decodeSource(content);
    if (name.endsWith('.json')) found.add(text);
    else
      for (const [node, used] of parse(text).body.blocks.flatMap(nodesOf))
        graph.set(node, [...(graph.get(node) ?? []), ...used]);
  }
  // A `depends_on` of the whole module waits for every node.
  graph.set('output.*', [...graph.keys()]);
  for (const entrance of [...graph.keys()].filter((node) => ENTRANCE.test(node))) {
    const reached = new Set(graph.get(entrance));
    for (const node of reached) {
      if (EXIT.test(node)) found.add(`${entrance} ${node}`);
      for (const next of graph.get(node) ?? []) reached.add(next);
    }
  }
  return found;
}
