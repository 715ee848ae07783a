import { posix } from 'node:path';
import { decodeSource } from '@forkless/hcl';
import type { PackageFiles } from '../model/package-files';
import { isConfigFile } from '../module/config-name';

const ASIDE_FOLDER = /^(\..+|_?(examples?|tests?)|docs?)$/i;
const ASIDE_FILE =
  /^(\..+|(readme|licen[cs]e|notice|changelog|codeowners|makefile)(\..+)?)$|\.(md|rst|adoc|png|svg|jpe?g|gif|tfvars(\.json)?|tfplan|tfstate(\..+)?|(tf|tofu)test\.(hcl|json))$/i;

/** The name in a path that marks it as documentation, a test or tooling, which a module does not run. */
function asideName(path: string, isModule: (dir: string) => boolean): string | undefined {
  const steps = path.split('/');
  // Deeper down, a folder may be packed whole, as a function's code is.
  const isBesideCode = (i: number) => i === 0 || isModule(steps.slice(0, i).join('/'));
  if (isModule(posix.dirname(path)))
    return isConfigFile(path) ? undefined : steps.slice(-1).find((name) => ASIDE_FILE.test(name));
  return steps.find(
    (name, i) => isBesideCode(i) && (i < steps.length - 1 ? ASIDE_FOLDER : ASIDE_FILE).test(name),
  );
}

/** By its name alone, for a guess that needs no parsing. */
export const isAside = (path: string): boolean => asideName(path, (dir) => dir === '.') !== undefined;

/** Tells whether a file can change what the fork's modules do. One that their code names always can. */
export function countsIn(fork: PackageFiles, moduleDirs: ReadonlySet<string>): (path: string) => boolean {
  let linesThatRead: string | undefined;
  const findLines = () =>
    [...fork]
      .filter(([path]) => isConfigFile(path) && moduleDirs.has(posix.dirname(path)))
      .flatMap(([, { content }]) => decodeSource(content).split('\n'))
      .filter((line) => /path\.(module|root)|file\w*\(/.test(line) && !/^\s*(#|\/\/)/.test(line))
      .join('\n');
  return (path) => {
    const name = asideName(path, (dir) => moduleDirs.has(dir));
    if (name === undefined) return true;
    linesThatRead ??= findLines();
    return [`/${name}`, `"${name}`].some((mention) => linesThatRead?.includes(mention));
  };
}
