import { posix } from 'node:path';
import { describeModule } from '@forkless/engine';
import type { Upstream } from '@forkless/upstream';
import type { BuiltSubject } from '../patched-module';
import { ModuleTree } from './module-tree';

export interface PatchedPackage extends Pick<
  BuiltSubject,
  'title' | 'label' | 'address' | 'source' | 'after' | 'dirs'
> {
  /** Set where `after` carries a fork. That may change the inputs, so each side is called with its own. */
  readonly errorsOfFork?: (dir: string) => Promise<string[] | undefined>;
}

/** A call of one directory of a subject. It is the same on both sides, so a patch that needs another input fails. */
export interface Call {
  readonly title: string;
  readonly kind: 'modules' | 'examples';
  /** In a ModuleTree. */
  readonly dir: string;
  readonly arguments: string;
}

const plainFolderOf = ({ title }: PatchedPackage): string => title.replace(/\W/g, '_');

const folderOf = (subject: PatchedPackage): string =>
  subject.label ? `${plainFolderOf(subject)}@${subject.label.replace(/\W/g, '_')}` : plainFolderOf(subject);

export const withoutLabel = (path: string): string => path.replace(/@\w+/, '');

/** The same call, of this build of its subject. Undefined for a call of another subject. */
export function callOfBuild(call: Call, subject: PatchedPackage): Call | undefined {
  const [plain, folder] = [plainFolderOf(subject), folderOf(subject)];
  if (call.dir.split('/')[0] !== plain) return undefined;
  return { ...call, dir: call.dir.replace(plain, folder), arguments: call.arguments.replace(plain, folder) };
}

function examplesOf({ source, dirs }: PatchedPackage): string[] {
  const paths = [...source.keys()].filter((path) => /(^|\/)_?examples?\/.*\.tf$/i.test(path));
  return [...new Set(paths.map(posix.dirname))].filter((dir) => !dirs.includes(dir));
}

export async function treeOf(
  upstream: Upstream,
  subjects: readonly PatchedPackage[],
  side: 'source' | 'after',
) {
  const tree = new ModuleTree(upstream);
  for (const subject of subjects) {
    await tree.add(folderOf(subject), subject.address, subject[side], examplesOf(subject));
  }
  return tree;
}

/** Gives the default AWS provider for each alias that the code expects from its caller. */
function providersArgument(code: string): string[] {
  if (/^provider "aws"/m.test(code)) return [];
  const aliases = /configuration_aliases\s*=\s*\[([^\]]*)\]/.exec(code)?.[1]?.match(/aws\.[\w-]+/g);
  return aliases ? [`providers = { ${['aws', ...aliases].map((name) => `${name} = aws`).join(', ')} }`] : [];
}

export function callsOf(
  subject: PatchedPackage,
  tree: ModuleTree,
  side: 'source' | 'after' = 'source',
): Call[] {
  const call = (kind: Call['kind'], own: string): Call => {
    const dir = posix.join(folderOf(subject), own);
    const required = describeModule(subject[side], own).inputs.filter((input) => input.required);
    const lines = [
      `source = "./${dir}"`,
      ...providersArgument(tree.code(dir)),
      ...required.map(({ name }) => `${name} = var.unknown`),
    ];
    return { title: `${subject.title} ${own}`, kind, dir, arguments: lines.join('\n') };
  };
  return [
    ...subject.dirs.map((dir) => call('modules', dir)),
    ...examplesOf(subject).map((dir) => call('examples', dir)),
  ];
}
