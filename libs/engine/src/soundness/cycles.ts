import { addressLength, blockReferences, type BlockReference } from '../module/block-references';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import type { Surroundings } from './fault';
import { referredAddress } from './reference-faults';

/** Where a reference is looked up. */
type ReferenceScope = Pick<Surroundings, 'module' | 'calledBy'>;

/** What everything in a called module waits for. */
const BEFORE_A_CALL = ['count', 'for_each', 'depends_on'];

/** Whether a reference leads back to the argument that holds it. */
export function closesCycle(reference: BlockReference, scope: ReferenceScope): boolean {
  return needsOf([reference], scope).some(({ attribute }) => attribute === reference.attribute);
}

/** Every reference that must be worked out before these. */
function needsOf(references: readonly BlockReference[], scope: ReferenceScope): BlockReference[] {
  const seen = new Set<string>();
  const trail = [...references];
  for (const reference of trail) {
    const [address, output] = [referredAddress(reference), outputOf(reference)];
    if (seen.has(`${address} ${output}`)) continue;
    seen.add(`${address} ${output}`);
    const isLocal = address.startsWith('local.');
    const target = scope.module.find(isLocal ? 'locals' : address);
    if (!target) continue;
    const only = isLocal
      ? [address.slice('local.'.length)]
      : output === undefined
        ? undefined
        : [...BEFORE_A_CALL, ...inputsBehind(output, scope.calledBy(target))];
    for (const next of referencesIn(target, only)) trail.push(next);
  }
  return trail.slice(references.length);
}

const referencesIn = ({ layers }: DeclaredBlock, only?: readonly string[]): BlockReference[] =>
  layers.flatMap(({ block }) => blockReferences(block, ({ name }) => only?.includes(name) ?? true));

/** The one output of a call that a reference reads: the others may well wait for the reader. */
function outputOf({ steps }: BlockReference): string | undefined {
  if (steps[0]?.value !== 'module') return undefined;
  const name = steps.slice(addressLength('module')).find(({ kind }) => kind === 'name');
  return name && String(name.value);
}

function inputsBehind(output: string, called: ModuleDir | undefined): string[] {
  const target = called?.find(`output.${output}`);
  if (!called || !target) return [];
  const own = referencesIn(target);
  return [...own, ...needsOf(own, { module: called, calledBy: () => undefined })].flatMap(({ steps }) =>
    steps[0]?.value === 'var' ? String(steps[1]?.value) : [],
  );
}
