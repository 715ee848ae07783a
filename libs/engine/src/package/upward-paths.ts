import { posix } from 'node:path';
import {
  type Attribute,
  HclSyntaxError,
  type Node,
  quote,
  sourceOf,
  type Splice,
  traversalOf,
  walk,
  walkBody,
} from '@forkless/hcl';
import { EditError, PathError } from '../errors';
import type { PackageFiles } from '../model/package-files';
import type { UpwardPath } from '../model/patch';
import { NO_PROVIDER_SCHEMAS } from '../module/language-schema';
import { configPathsByDir, loadDirectory, writeBack } from '../module/load-directory';
import type { ModuleDir } from '../module/module-dir';
import type { TopBlock } from '../module/top-block';
import { MAX_PATH, pathsWritten } from './mentioned-paths';

/** The steps of a path up to its last `..`. */
const CLIMB = /^(?:\/[\w.@+-]*)*\/\.\.(?![\w.@+$%-])/;
const STEP_UP = /(?<![^/\\])\.\.(?![^/\\])/g;

const nameOf = (node: Node): string | undefined =>
  traversalOf(node)
    ?.slice(0, 2)
    .map(({ value }) => value)
    .join('.');

function isPathModule(node: Node | undefined): boolean {
  if (node?.kind === 'call') return node.name === 'abspath' && isPathModule(node.args[0]);
  return node !== undefined && nameOf(node) === 'path.module';
}

/** Each `${path.module}/../…` of an argument, and how many other steps up it takes. */
function climbsIn({ doc, file }: TopBlock, { value }: Attribute) {
  const dir = posix.dirname(file);
  const plain: (UpwardPath & { start: number; steps: string })[] = [];
  let others = 0;
  walk(value, (node) => {
    if (node.kind === 'interpolation' && isPathModule(node.inner)) {
      const after = doc.text.slice(node.end, node.end + MAX_PATH);
      const [steps] = CLIMB.exec(after) ?? [];
      if (steps) plain.push({ file, paths: pathsWritten(dir, after), isPlain: true, start: node.end, steps });
      others -= steps?.match(STEP_UP)?.length ?? 0;
    }
    if (node.kind === 'call' && node.name === 'dirname' && climbsFromModule(node)) others++;
    const text = node.kind === 'text' || node.kind === 'literal' ? node.value : undefined;
    if (typeof text === 'string') others += text.match(STEP_UP)?.length ?? 0;
  });
  return { plain, others };
}

const climbsFromModule = (node: Node | undefined): boolean =>
  node?.kind === 'call' && node.name === 'dirname' ? climbsFromModule(node.args[0]) : isPathModule(node);

function refersTo({ value }: Attribute, names: ReadonlySet<string>): boolean {
  let found = false;
  walk(value, (node) => !(found ||= node.kind === 'attr' && names.has(nameOf(node) ?? '')));
  return found;
}

const mayClimb = ({ doc, block }: TopBlock): boolean => /\.\.[/\\"]|dirname/.test(sourceOf(doc, block));

/** The paths that start at `path.module` and lead up from there. */
export function upwardPaths(modules: readonly ModuleDir[]): UpwardPath[] {
  const found = new Map<string, UpwardPath>();
  const note = (path: UpwardPath) => found.set(JSON.stringify(path), path);
  for (const { dir, blocks } of modules) {
    const climbing = blocks.filter(mayClimb);
    if (climbing.length === 0) continue;
    const starts = new Set(['path.module']);
    for (const { block } of blocks.filter(({ block }) => block.type === 'locals'))
      for (const local of block.body.attributes)
        if (refersTo(local, starts)) starts.add(`local.${local.name}`);
    for (const top of climbing) {
      walkBody(top.block.body, (attribute) => {
        if (!refersTo(attribute, starts)) return;
        const { plain, others } = climbsIn(top, attribute);
        for (const { file, paths } of plain) note({ file, paths, isPlain: true });
        if (others > 0)
          note({
            file: top.file,
            paths: [posix.join(dir, ...Array<string>(others).fill('..'))],
            isPlain: false,
          });
      });
    }
  }
  return [...found.values()];
}

/** In a quoted string and in a heredoc alike. */
const asTemplateText = (path: string): string => (/^[\w./@+-]*$/.test(path) ? path : `\${${quote(path)}}`);

/**
 * Gives some plain upward paths other steps. `stepsTo` gets the folder that a path climbs to, and gives the way from
 * the module's directory to where that now lies. No line moves.
 */
export function redirectPaths(
  files: PackageFiles,
  wanted: readonly UpwardPath[],
  stepsTo: (from: string, folder: string) => string,
): PackageFiles {
  if (wanted.length === 0) return files;
  const keyOf = ({ file, paths }: UpwardPath) => JSON.stringify([file, paths]);
  const keys = new Set(wanted.map(keyOf));
  const pathsByDir = configPathsByDir(files);
  const loaded = [...new Set(wanted.map(({ file }) => posix.dirname(file)))].flatMap(
    (dir) => loadDirectory(files, dir, pathsByDir.get(dir) ?? [], NO_PROVIDER_SCHEMAS).files,
  );
  for (const top of loaded.flatMap(({ blocks }) => blocks.filter(mayClimb))) {
    const dir = posix.dirname(top.file);
    const splices: Splice[] = [];
    walkBody(top.block.body, (attribute) => {
      for (const { start, steps } of climbsIn(top, attribute).plain.filter((path) => keys.has(keyOf(path)))) {
        const text = `/${asTemplateText(stepsTo(dir, posix.join(dir, steps)))}`;
        splices.push({ start, end: start + steps.length, text });
      }
    });
    try {
      top.edit(splices);
    } catch (error) {
      throw error instanceof HclSyntaxError || error instanceof EditError ? new PathError(top.file) : error;
    }
  }
  return writeBack(files, loaded);
}
