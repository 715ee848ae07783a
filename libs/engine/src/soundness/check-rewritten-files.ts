import { PackageError } from '../errors';
import type { PackageFiles } from '../model/package-files';
import type { DeclaredBlock } from '../module/declared-block';
import { configPathsByDir, loadDirectory } from '../module/load-directory';
import type { ModuleDir } from '../module/module-dir';
import { declaredNames } from '../operations/add-blocks';
import type { EditedFiles } from '../run/edit-files';
import type { ModuleRun } from '../run/module-run';
import { blame } from './blame';
import { missingCallee } from './call-faults';
import { faultsOf } from './check-soundness';
import type { Fault } from './fault';

type ModuleAt = (dir: string) => ModuleDir | undefined;

/** Fails the rules that wrote or removed a file of code, and so brought a fault into its module or into a caller. */
export function checkRewrittenFiles(
  runs: readonly ModuleRun[],
  upstream: PackageFiles,
  rewritten: EditedFiles['rewritten'],
): void {
  if (rewritten.size === 0) return;
  const paths = configPathsByDir(upstream);
  const now: ModuleAt = (dir) => runs.find(({ module }) => module.dir === dir)?.module;
  for (const run of runs) {
    const { module, schemas } = run;
    const steps = [module, ...module.calls].flatMap(({ dir }) => rewritten.get(dir) ?? []);
    if (steps.length === 0) continue;
    const before: ModuleAt = (dir) => {
      try {
        return loadDirectory(upstream, dir, paths.get(dir) ?? [], schemas).modules[0];
      } catch (error) {
        if (error instanceof PackageError) return undefined;
        throw error;
      }
    };
    const textOf = ({ target, fault }: Found) => `${target.address} ${fault.why}`;
    const known = new Set(faultsIn(before(module.dir), before).map(textOf));
    for (const { target, fault } of faultsIn(module, now).filter((found) => !known.has(textOf(found)))) {
      for (const step of steps) blame(step, target, fault, run);
    }
  }
}

interface Found {
  readonly target: DeclaredBlock;
  readonly fault: Fault;
}

function faultsIn(module: ModuleDir | undefined, moduleAt: ModuleAt): Found[] {
  if (!module) return [];
  const calls = new Map(module.calls.map(({ target, dir }) => [target, { dir, called: moduleAt(dir) }]));
  const around = {
    module,
    schemas: module.schemas,
    calledBy: (call: DeclaredBlock) => calls.get(call)?.called,
  };
  const declared = new Set<string>();
  return module.targets.flatMap((target) => {
    const call = calls.get(target);
    const names = target.layers.flatMap(({ owner, block }) => (owner.override ? [] : declaredNames(block)));
    const twice = names.filter((name) => declared.size === declared.add(name).size);
    const faults = [
      ...faultsOf(target, around, { body: true, everyReference: true }),
      ...twice.map((name) => ({
        subject: name,
        why: `the module would declare ${name} twice. Remove one of them`,
      })),
      ...(call && !call.called && !call.dir.startsWith('..') ? [missingCallee(call.dir)] : []),
    ];
    return faults.map((fault) => ({ target, fault }));
  });
}
