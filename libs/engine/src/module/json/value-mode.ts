import { isReferenceList, type Path } from '../../paths';

/** What a JSON string means: a template, plain text, or a bare reference or keyword. */
export type ValueMode = 'template' | 'text' | 'bare';

const BARE = new Set([
  'variable.type',
  'module.providers',
  'terraform.experiments',
  ...['resource', 'data', 'ephemeral', 'import'].map((kind) => `${kind}.provider`),
  ...['when', 'on_failure'].map((name) => `resource.provisioner.${name}`),
  ...['moved.from', 'moved.to', 'import.to', 'removed.from'],
]);
const TEXT = new Set([
  'module.source',
  'module.version',
  'output.description',
  'provider.alias',
  'provider.version',
]);

/** `path` runs from the top-level block's kind to the argument, without labels. */
export function valueMode(path: Path): ValueMode {
  const [kind, ...inside] = path;
  const dotted = path.join('.');
  if (BARE.has(dotted) || isReferenceList(inside) || dotted.endsWith('.dynamic.iterator')) return 'bare';
  return TEXT.has(dotted) || kind === 'terraform' || (kind === 'variable' && inside.length === 1)
    ? 'text'
    : 'template';
}

/** Inside an object, only a provider requirement's aliases differ from their surroundings. */
export function keyMode(mode: ValueMode, path: Path, key: string): ValueMode {
  return path[0] === 'terraform' && key === 'configuration_aliases' ? 'bare' : mode;
}
