import { decodeSource, literalValue, parseExpression, readable } from '@forkless/hcl';
import type { PackageFiles, ParsedFiles } from '../model/package-files';
import { NO_PROVIDER_SCHEMAS } from '../module/language-schema';
import { configPathsByDir, loadDirectory } from '../module/load-directory';
import type { DeclaredBlock } from '../module/declared-block';
import { argumentCode } from '../operations/read-path';

export interface ModuleDescription {
  readonly inputs: {
    readonly name: string;
    /** HCL, as is `default`. */
    readonly type: string | null;
    readonly description: string | null;
    readonly default: string | null;
    readonly required: boolean;
  }[];
  readonly outputs: {
    readonly name: string;
    readonly description: string | null;
    readonly sensitive: boolean;
  }[];
}

/** A block starts a line, or follows a comment there. */
const DECLARATION = /(?:^|\*\/)[ \t\uFEFF]*(?:variable|output)\b/m;

/** The largest files mostly declare neither, and need not be parsed. With other kinds of file, each can matter. */
function pathsWorthReading(files: PackageFiles, dir: string): string[] {
  const paths = configPathsByDir(files).get(dir) ?? [];
  if (!paths.every((path) => path.endsWith('.tf'))) return paths;
  return paths.filter((path) => DECLARATION.test(decodeSource(files.get(path)?.content ?? new Uint8Array())));
}

function codeOf(target: DeclaredBlock, name: string): string | null {
  const code = argumentCode(target, [name]);
  return code === undefined ? null : readable(code);
}

function valueOf(target: DeclaredBlock, name: string) {
  return literalValue(parseExpression(codeOf(target, name) ?? 'null'));
}

function descriptionOf(target: DeclaredBlock): string | null {
  const value = valueOf(target, 'description');
  return typeof value === 'string' ? value : null;
}

/** A directory's inputs and outputs in the order of their files, with overrides merged. Throws PackageError. */
export function describeModule(files: PackageFiles, dir: string, parsed?: ParsedFiles): ModuleDescription {
  const [module] = loadDirectory(
    files,
    dir,
    pathsWorthReading(files, dir),
    NO_PROVIDER_SCHEMAS,
    parsed,
  ).modules;
  return {
    inputs: (module?.ofKind('variable') ?? []).map((target) => ({
      name: target.name,
      type: codeOf(target, 'type'),
      description: descriptionOf(target),
      default: codeOf(target, 'default'),
      required: codeOf(target, 'default') === null,
    })),
    outputs: (module?.ofKind('output') ?? []).map((target) => ({
      name: target.name,
      description: descriptionOf(target),
      sensitive: String(valueOf(target, 'sensitive')) === 'true',
    })),
  };
}
