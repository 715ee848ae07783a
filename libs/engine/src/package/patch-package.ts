import { sourceOf } from '@forkless/hcl';
import { applyControls, toControlResult } from '../controls/apply-controls';
import { tellModulesOfCompanions } from '../controls/companions/tell-modules';
import { applyFixes } from '../controls/fix/apply-fixes';
import { PackageError } from '../errors';
import type { Warning } from '../model/outcomes';
import type { PatchRequest, PatchResult } from '../model/patch';
import { blockReferences } from '../module/block-references';
import { configPathsByDir, loadDirectory, writeBack, type Directory } from '../module/load-directory';
import type { TopBlock } from '../module/top-block';
import { compileRule } from '../rules/compile-rule';
import { conflictsAmong } from '../rules/conflicts';
import { editFiles } from '../run/edit-files';
import { Ledger } from '../run/ledger';
import { ModuleRun } from '../run/module-run';
import { RuleIndex } from '../run/rule-index';
import { WorkBudget } from '../run/work-budget';
import { checkRewrittenFiles } from '../soundness/check-rewritten-files';
import { checkSoundness } from '../soundness/check-soundness';
import { isExampleOrTest, isPublic } from './directories';
import { outwardCalls } from './remote-calls';
import { upwardPaths } from './upward-paths';

/** Part of every build's key. Raise it whenever the same input can give other bytes. */
export const ENGINE_VERSION = '7';

/** Applies rules, then controls, to one package. Throws PackageError for a file that must parse and does not. */
export function patchPackage(request: PatchRequest): PatchResult {
  const { schemas } = request;
  const ledgers = ledgersFor(request);
  const budget = new WorkBudget(request.writtenElsewhere);
  const index = new RuleIndex(
    ledgers.filter(({ conflicts }) => conflicts.size === 0),
    budget,
  );
  const warnings = new Map<string, Warning>();
  const warn = (warning: Warning) => void warnings.set(warning.message, warning);

  const { files, rewritten } = editFiles(request.files, index);
  const runs: ModuleRun[] = [];
  const { patched, skipped, localCalls } = visitDirectories({ ...request, files }, ({ modules }) => {
    for (const module of modules) {
      const run = new ModuleRun(module, index, schemas, warn);
      run.run();
      runs.push(run);
    }
  });
  for (const ledger of ledgers) if (ledger.conflicts.size === 0) ledger.requireMatches();
  checkSoundness(runs);
  checkRewrittenFiles(runs, request.files, rewritten);
  const directories = [...patched.values()];
  const modules = directories.flatMap((directory) => directory.modules);
  const loaded = directories.flatMap((directory) => directory.files);

  const withInputs = tellModulesOfCompanions(request, modules);
  const fixed = applyFixes({ ...request, modules }, warn);
  const applied = applyControls({ ...request, modules, fixed }, warn);
  const patchedFiles = writeBack(files, loaded);
  const rules = ledgers.map((ledger) => ledger.result());
  const controls = applied.map(toControlResult).map(withInputs).map(fixed.complete);
  const hasPaths = loaded.some(({ blocks }) => blocks.some(usesPathModule));
  return {
    files: patchedFiles,
    ok: [...rules, ...controls].every(({ message }) => message === undefined),
    rules,
    controls,
    patchedDirs: [...patched.keys()].sort(),
    skipped,
    warnings: [...warnings.values()],
    localCalls,
    ...outwardCalls(modules, patched),
    upwardPaths: hasPaths && request.mayHaveSurroundings ? upwardPaths(modules) : [],
    written: budget.written,
    usesPathModule: hasPaths,
  };
}

function ledgersFor({ rules }: PatchRequest): Ledger[] {
  const ledgers = rules.map((use) => new Ledger(compileRule(use)));
  for (const { pair, message } of conflictsAmong(ledgers.map(({ rule }) => rule))) {
    for (const ledger of ledgers) if (pair.includes(ledger.rule)) ledger.conflicts.add(message);
  }
  return ledgers;
}

/** Patches each directory that ships and each that one of those calls, once its rules have had their say. */
function visitDirectories(
  { files, schemas, calledDirs = [], onlyCalled, parsed }: PatchRequest,
  patch: (directory: Directory) => void,
) {
  const pathsByDir = configPathsByDir(files);
  const called = new Set(calledDirs);
  const ships = (dir: string) => !onlyCalled && !isExampleOrTest(dir);
  const pending = new Set([...pathsByDir.keys()].filter((dir) => ships(dir) || called.has(dir)));
  const patched = new Map<string, Directory>();
  const unreadable = new Map<string, PackageError>();
  const localCalls: { from: string; to: string }[] = [];
  for (const from of pending) {
    let directory: Directory;
    try {
      directory = loadDirectory(files, from, pathsByDir.get(from) ?? [], schemas, parsed);
    } catch (error) {
      if (!(error instanceof PackageError) || isPublic(from)) throw error;
      unreadable.set(from, error);
      continue;
    }
    patch(directory);
    patched.set(from, directory);
    for (const to of new Set(directory.modules.flatMap(({ calls }) => calls.map(({ dir }) => dir)))) {
      if (!pathsByDir.has(to)) continue;
      localCalls.push({ from, to });
      called.add(to);
      pending.add(to);
    }
  }
  const skipped = [...unreadable].map(([dir, error]) => {
    if (called.has(dir)) throw error;
    return { dir, reason: error.fault.message };
  });
  return { patched, skipped, localCalls };
}

/** Judged on the upstream's code: a condition's guard mentions `path.module`, but moves nothing. */
function usesPathModule({ originalDoc, original, added }: TopBlock): boolean {
  if (added || !sourceOf(originalDoc, original).includes('path.')) return false;
  return blockReferences(original).some(
    ({ steps }) => steps[0]?.value === 'path' && steps[1]?.value === 'module',
  );
}
