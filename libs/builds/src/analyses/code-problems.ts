import { posix } from 'node:path';
import type { Publication } from '@forkless/contracts';
import { PackageError, type PackageFile, type PackageFiles } from '@forkless/engine';
import { declaredCallsIn } from '@forkless/engine/reader';
import { shown } from '@forkless/model';
import { parseSource } from '@forkless/module-source';

type Problem = Publication['problems'][number];

const MAX_PROBLEMS = 20;
const ABSOLUTE_PATH = /^(file::?)?([/\\]|[a-z]:[/\\])/i;

function whyUnreachable(source: string, from: string, moduleDirs: ReadonlySet<string>): string | undefined {
  const parsed = parseSource(source);
  const dir = parsed.kind === 'local' ? posix.join(from, parsed.path).replace(/\/$/, '') : undefined;
  if (ABSOLUTE_PATH.test(source) || dir?.split('/')[0] === '..')
    return 'lies outside the package. Move that module into the folder, or publish it and call it by its address';
  return dir === undefined || moduleDirs.has(dir)
    ? undefined
    : 'holds no module in the package. Check the path, and that its files are not left out';
}

function problemsIn(file: string, content: PackageFile, moduleDirs: ReadonlySet<string>): Problem[] {
  try {
    return declaredCallsIn(new Map([[file, content]])).flatMap(({ name, line, sources: [source = ''] }) => {
      const why = whyUnreachable(source, posix.dirname(file), moduleDirs);
      return why
        ? { file, line, message: `The module ${shown(name)} calls ${shown(source)}, which ${why}.` }
        : [];
    });
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    return [{ file, line: error.line, message: error.fault.reason }];
  }
}

/** What in a package's code files no client could load. A version is for good, so examples and tests count too. */
export function codeProblems(code: PackageFiles): Problem[] {
  const moduleDirs = new Set([...code.keys()].map((path) => posix.dirname(path)));
  const problems: Problem[] = [];
  for (const [file, content] of code) {
    if (problems.length < MAX_PROBLEMS)
      problems.push(...problemsIn(file, content, moduleDirs).slice(0, MAX_PROBLEMS));
  }
  return problems.slice(0, MAX_PROBLEMS);
}
