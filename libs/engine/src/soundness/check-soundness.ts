import { sourceOf, walkBody } from '@forkless/hcl';
import { blockReferences } from '../module/block-references';
import { addressOf, type DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { isIgnoreList } from '../operations/change-list';
import type { Applied, ModuleRun } from '../run/module-run';
import { blame } from './blame';
import { bodyFaults } from './body-faults';
import { callFaults, missingCallee } from './call-faults';
import { closesCycle } from './cycles';
import type { Fault, Surroundings } from './fault';
import { referenceFault, referredAddress } from './reference-faults';

/**
 * Fails the rules that left code which `validate` would refuse. It runs on the end result, because one edit may
 * mend what another broke, and it holds no rule to a fault that the upstream's code had already.
 */
export function checkSoundness(runs: readonly ModuleRun[]): void {
  const byDir = new Map(runs.toReversed().map((run) => [run.module.dir, run]));

  for (const run of runs) {
    const { module, schemas } = run;
    const called = new Map(module.calls.map(({ target, dir }) => [target.address, byDir.get(dir)]));
    const inCalled = [...new Set(called.values())].flatMap(
      (each) => each?.applied.filter(changesInterface) ?? [],
    );
    const suspects = [...run.applied.filter(canBreak), ...inCalled];
    if (suspects.length === 0) continue;

    const now: Surroundings = { module, schemas, calledBy: ({ address }) => called.get(address)?.module };
    const faultsBefore = (target: DeclaredBlock): Fault[] => {
      const before = module.original;
      const was = before.find(target.address);
      const calledBy = (call: DeclaredBlock) => now.calledBy(call)?.original;
      return was
        ? faultsOf(was, { module: before, schemas, calledBy }, { body: true, everyReference: true })
        : [];
    };
    for (const { target, dir } of module.calls.filter(
      ({ dir }) => !byDir.has(dir) && !dir.startsWith('..'),
    )) {
      if (module.original.calls.some((call) => call.dir === dir)) continue;
      const fault = missingCallee(dir);
      for (const { step } of culprits(suspects, target, fault)) blame(step, target, fault, run);
    }
    const everyReference = suspects.some(changesDeclaration);
    const touched = new Set(suspects.map(({ edited }) => edited.block));
    const reshaped = new Set(suspects.filter(reshapes).map(({ edited }) => edited.block));
    for (const target of module.targets) {
      if (!everyReference && target.kind !== 'module' && !target.layers.some((layer) => touched.has(layer)))
        continue;
      const faults = faultsOf(target, now, {
        body: target.layers.some((layer) => reshaped.has(layer)),
        everyReference,
      });
      const known = new Set(faults.length === 0 ? [] : faultsBefore(target).map(({ why }) => why));
      for (const fault of faults.filter(({ why }) => !known.has(why))) {
        for (const { step } of culprits(suspects, target, fault)) blame(step, target, fault, run);
      }
    }
  }
}

/** What `validate` would refuse in one edited or added block, and would not in the upstream's. */
export function newFaults(target: DeclaredBlock, around: Surroundings): Fault[] {
  const faults = faultsOf(target, around, { body: true, everyReference: false });
  if (faults.length === 0) return [];
  const module = around.module.original;
  const was = module.find(target.address);
  const before = was ? faultsOf(was, { ...around, module }, { body: true, everyReference: true }) : [];
  return faults.filter(({ why }) => !before.some((known) => known.why === why));
}

const opOf = ({ step }: Applied) => step.edit.action.op;
const reshapes = (applied: Applied) =>
  ['set', 'list_add', 'remove', 'add_block', 'add_nested', 'replace'].includes(opOf(applied));

/** Additions to `ignore_changes` are checked as they are made. */
function canBreak({
  step: {
    edit: { action, verbatim },
  },
}: Applied): boolean {
  if (action.op === 'list_add') return verbatim || !isIgnoreList(action.path);
  return !['list_remove', 'relax_version', 'require_provider'].includes(action.op);
}

function changesInterface(applied: Applied): boolean {
  return (
    canBreak(applied) &&
    ['variable', 'output', 'provider', 'terraform'].includes(applied.edited.block.block.type)
  );
}

/** Whether code that no rule touched may have stopped being valid. */
function changesDeclaration(applied: Applied): boolean {
  const { block, path = [] } = applied.edited;
  if (block.removed) return block.block.type !== 'provider';
  if (opOf(applied) === 'replace' && path.length === 0) return true;
  return block.block.type === 'locals' || path[0] === 'count' || path[0] === 'for_each';
}

export function faultsOf(
  target: DeclaredBlock,
  around: Surroundings,
  depth: { body: boolean; everyReference: boolean },
): Fault[] {
  const called = target.kind === 'module' ? around.calledBy(target) : undefined;
  return [
    ...(depth.body ? bodyFaults(target, around) : []),
    ...(called ? callFaults(target, called) : []),
    ...target.layers.flatMap((layer) => referenceFaults(target, layer, around, depth.everyReference)),
  ];
}

function referenceFaults(
  target: DeclaredBlock,
  layer: TopBlock,
  around: Surroundings,
  all: boolean,
): Fault[] {
  const { doc, block } = layer;
  const upstream = layer.added ? '' : sourceOf(layer.originalDoc, layer.original);
  const isChanged = layer.added || layer.edited;
  if (!all && !isChanged) return [];
  const upstreamValues = new Set<string>();
  if (!layer.added)
    walkBody(layer.original.body, ({ value }) => upstreamValues.add(sourceOf(layer.originalDoc, value)));
  const found = blockReferences(block, ({ value }) => all || !upstreamValues.has(sourceOf(doc, value)));
  return found.flatMap((reference) => {
    const subject = referredAddress(reference);
    // A call's arguments and outputs each have needs of their own, so an earlier mention of the same thing proves nothing.
    const crossesCall = target.kind === 'module' || reference.attribute.name === 'depends_on';
    const mayLoop =
      isChanged && target.kind !== 'variable' && (crossesCall || !holdsWhole(upstream, subject));
    if (mayLoop && closesCycle(reference, around)) {
      return [
        {
          subject,
          why: `it would depend on ${subject}, which depends on it in turn. Refer to something else, or narrow the match`,
        },
      ];
    }
    return referenceFault(target, reference, around) ?? [];
  });
}

/** Whether the code holds this piece, and not just as part of a longer name. */
function holdsWhole(code: string, piece: string): boolean {
  for (let at = code.indexOf(piece); at !== -1; at = code.indexOf(piece, at + 1)) {
    if (!/[\w.-]/.test(code[at - 1] ?? '') && !/[\w-]/.test(code[at + piece.length] ?? '')) return true;
  }
  return false;
}

function wordsOf({
  edited,
  step: {
    edit: { action },
  },
}: Applied): string {
  if (action.op === 'add_block') return action.blocks.map(({ code }) => code).join();
  return action.op === 'require' ? action.condition : edited.action;
}

/** The closest guess at which changes led to a fault. */
function culprits(
  suspects: readonly Applied[],
  target: DeclaredBlock,
  { subject }: Fault,
): readonly Applied[] {
  const inTarget = suspects.filter(({ edited }) => target.layers.includes(edited.block));
  const guesses = [
    inTarget.filter((applied) => wordsOf(applied).includes(subject)),
    suspects.filter(
      (applied) =>
        addressOf(applied.edited.block.block) === subject &&
        (changesDeclaration(applied) || changesInterface(applied)),
    ),
    inTarget,
    suspects.filter((applied) => changesDeclaration(applied) || changesInterface(applied)),
  ];
  return guesses.find((guess) => guess.length > 0) ?? suspects;
}
