import { type Attribute, type Body, type Expression, traversalOf, walk } from '@forkless/hcl';
import type { PackageFiles } from '../model/package-files';
import { addressOf } from './declared-block';
import { NO_PROVIDER_SCHEMAS } from './language-schema';
import { loadDirectory } from './load-directory';

export interface PathModuleUse {
  readonly file: string;
  /** Of the block. */
  readonly line: number;
  readonly address: string;
  readonly argument: string;
}

/** They give what lies at the path in their first argument, which is the same wherever the module lies. */
const READS_A_PATH = /^(templatefile|file(exists|set|md5|base64|(base64)?sha\d+)?)$/;
const PASSES_VALUES_ON = new Set(['resource', 'data', 'module', 'output']);
const NOT_IN_STATE = new Set(['provisioner', 'connection', 'lifecycle', 'precondition']);

/** The arguments in one directory's code whose value may change when the directory moves. Throws PackageError. */
export function pathModuleUses(code: PackageFiles): PathModuleUse[] {
  const { files } = loadDirectory(code, '.', [...code.keys()].sort(), NO_PROVIDER_SCHEMAS);
  // Rendering gives each block its line.
  for (const file of files) file.render();
  const blocks = files.flatMap((file) => file.blocks);

  const moving = new Set(['path.module']);
  const locals = blocks.flatMap(({ block }) => (block.type === 'locals' ? block.body.attributes : []));
  for (let known = 0; known < moving.size;) {
    known = moving.size;
    for (const { name, value } of locals) if (holds(value, moving)) moving.add(`local.${name}`);
  }

  return blocks
    .filter(({ block }) => PASSES_VALUES_ON.has(block.type))
    .flatMap(({ block, file, line }) =>
      storedArguments(block.body)
        .filter(({ value }) => holds(value, moving))
        .map(({ name }) => ({ file, line, address: addressOf(block), argument: name })),
    );
}

const storedArguments = ({ attributes, blocks }: Body): Attribute[] => [
  ...attributes,
  ...blocks.flatMap(({ type, body }) => (NOT_IN_STATE.has(type) ? [] : storedArguments(body))),
];

function holds(expression: Expression, moving: ReadonlySet<string>): boolean {
  let found = false;
  walk(expression, (node) => {
    if (node.kind === 'call' && READS_A_PATH.test(node.name)) {
      found ||= node.args.slice(1).some((argument) => holds(argument, moving));
      return false;
    }
    const [root, name] = traversalOf(node) ?? [];
    found ||= moving.has(`${root?.value}.${name?.value}`);
    return !found;
  });
  return found;
}
