import { posix } from 'node:path';
import { decodeSource, encodeSource, spliceText } from '@forkless/hcl';
import { EditError, PackageError } from '../errors';
import { isGlob } from '../glob';
import { textLines } from '../lines/lines';
import type { PackageFile, PackageFiles } from '../model/package-files';
import { isConfigFile } from '../module/config-name';
import { fileDigest, isText } from '../module/file-content';
import { NO_PROVIDER_SCHEMAS } from '../module/language-schema';
import { loadDirectory } from '../module/load-directory';
import { clash } from '../operations/clash';
import { replacementIn } from '../operations/replace-lines';
import type { Action } from '../rules/action';
import { matchesAny } from '../rules/compile-rule';
import type { RuleIndex, Step } from './rule-index';
import { type WorkBudget, WorkLimitError } from './work-budget';

/** A file as an edit leaves it. */
interface FileChange {
  readonly file: PackageFile | undefined;
  readonly action: string;
  readonly line?: number;
}

export interface EditedFiles {
  readonly files: PackageFiles;
  /** By directory, the steps that changed one of its files of code. */
  readonly rewritten: ReadonlyMap<string, readonly Step[]>;
}

/** Runs before any edit of a block, so that all rules and controls also reach the code that a rule writes as a file. */
export function editFiles(upstream: PackageFiles, index: RuleIndex): EditedFiles {
  const steps = index.steps.filter(({ edit }) => edit.match.kind === 'file');
  if (steps.length === 0) return { files: upstream, rewritten: new Map() };
  const files = new Map(upstream);
  const byPath = new Map<string, Step[]>();
  try {
    for (const step of steps) {
      for (const path of pathsOf(step, files, index.budget)) {
        if (editFile(step, path, files, index.budget)) byPath.set(path, [...(byPath.get(path) ?? []), step]);
      }
    }
  } catch (error) {
    if (!(error instanceof WorkLimitError)) throw error;
    index.stopAll(error);
  }

  const rewritten = new Map<string, Step[]>();
  for (const [path, writers] of byPath) {
    const problem = files.has(path)
      ? (nameProblem(path, upstream, files) ?? syntaxProblem(path, files))
      : undefined;
    if (problem) {
      for (const { ledger, edit } of writers) ledger.fail(path, problem, edit);
      const before = upstream.get(path);
      if (before) files.set(path, before);
      else files.delete(path);
    } else if (isConfigFile(path)) {
      rewritten.set(posix.dirname(path), [...(rewritten.get(posix.dirname(path)) ?? []), ...writers]);
    }
  }
  return { files, rewritten };
}

function pathsOf({ edit: { match, action } }: Step, files: PackageFiles, budget: WorkBudget): string[] {
  if (action.op === 'write_file' && action.content) return [...match.labels];
  if (!match.labels.some(isGlob)) return match.labels.filter((path) => files.has(path));
  budget.spend(files.size * match.labels.length * 10);
  return [...files.keys()].filter((path) => matchesAny(match.labels, path)).sort();
}

/** Tells whether the file changed. */
function editFile(
  { edit, ledger }: Step,
  path: string,
  files: Map<string, PackageFile>,
  budget: WorkBudget,
): boolean {
  const before = files.get(path);
  const tally = ledger.tallyOf(edit);
  budget.spend(before?.content.length ?? 0);
  try {
    const change = changeOf(edit.action, before, budget);
    tally.matched.add(path);
    ledger.dirs.add(posix.dirname(path));
    if (!change) return false;
    const { file, action, line = 1 } = change;
    if (file) files.set(path, file);
    else files.delete(path);
    tally.changes++;
    ledger.fileChanges.push({ file: path, address: path, line, action });
    budget.write(path.length + Math.max(0, (file?.content.length ?? 0) - (before?.content.length ?? 0)));
    return true;
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    ledger.fail(path, error.message, edit);
    return false;
  }
}

/** Undefined if the file is as the edit wants it. */
function changeOf(
  action: Action,
  before: PackageFile | undefined,
  budget: WorkBudget,
): FileChange | undefined {
  if (action.op === 'replace_in_file' && before) {
    if (!isText(before.content))
      throw new EditError('it is no UTF-8 text, so it has no lines. Use "write" instead');
    const source = decodeSource(before.content);
    const found = replacementIn('the file', [{ source, lines: textLines(source) }], action, (work) =>
      budget.spend(work),
    );
    if (!found) return undefined;
    const content = encodeSource(spliceText(source, [found.splice]));
    return { file: { ...before, content }, action: 'replaced lines of the file', line: found.line };
  }
  if (action.op !== 'write_file' && action.op !== 'remove_file') return undefined;
  const content = action.op === 'write_file' ? (action.content ?? before?.content) : undefined;
  const [found, written] = [before?.content, content].map((each) => each && fileDigest(each));
  const expected = action.expect ?? undefined;
  if (action.expect !== undefined && found !== written && found !== expected)
    throw clash('the file', { expected, written, found });
  if (action.op === 'remove_file' || !content) return { file: undefined, action: 'removed the file' };
  const executable = action.executable ?? before?.executable ?? false;
  if (!before || found !== written)
    return { file: { content, executable }, action: before ? 'wrote the file anew' : 'added the file' };
  if (executable === before.executable) return undefined;
  return { file: { ...before, executable }, action: `made the file ${executable ? '' : 'not '}executable` };
}

/** A client's disk may ignore letter case. */
function nameProblem(path: string, upstream: PackageFiles, files: PackageFiles): string | undefined {
  if (upstream.has(path)) return undefined;
  const own = `${path.toLowerCase()}/`;
  const rival = [...files.keys()].find((other) => {
    const name = `${other.toLowerCase()}/`;
    return other !== path && (name.startsWith(own) || own.startsWith(name));
  });
  return rival && `it cannot lie beside ${rival}. Give it another name`;
}

function syntaxProblem(path: string, files: PackageFiles): string | undefined {
  try {
    if (isConfigFile(path)) loadDirectory(files, posix.dirname(path), [path], NO_PROVIDER_SCHEMAS);
    return undefined;
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    return `the file would not parse, at its line ${error.line}: ${error.fault.reason}. Correct the rule's text`;
  }
}
