import { findAttribute, type Expression, type Reference } from '@forkless/hcl';
import { addressLength, blockReferences, type BlockReference } from '../module/block-references';
import { childOf, schemaOf } from '../module/language-schema';
import type { ModuleDir } from '../module/module-dir';
import type { Target } from '../module/target';
import { hasPath } from '../operations/read-path';
import type { Fault, Surroundings } from './fault';

const ALWAYS_THERE = new Set(['path', 'terraform', 'tofu', 'self', 'resource']);

export function referredAddress({ steps }: Reference): string {
  return steps
    .slice(0, addressLength(steps[0]?.value))
    .map(({ value }) => value ?? '*')
    .join('.');
}

function localValue(module: ModuleDir, name: string): Expression | undefined {
  const layer = module.find('locals')?.layerFor(name);
  return layer && findAttribute(layer.block.body, name)?.value;
}

export function referenceFault(
  owner: Target,
  reference: BlockReference,
  around: Surroundings,
): Fault | undefined {
  const { module } = around;
  const root = String(reference.steps[0]?.value);
  const subject = referredAddress(reference);
  if (ALWAYS_THERE.has(root)) return undefined;
  if (root === 'count' || root === 'each') {
    const argument = root === 'count' ? 'count' : 'for_each';
    if (hasPath(owner, [argument])) return undefined;
    return {
      subject: argument,
      why: `it would use ${subject} without having ${argument}. Change that reference too`,
    };
  }
  const referred = module.find(subject);
  if (root === 'local' ? localValue(module, subject.slice('local.'.length)) : referred && root !== 'output') {
    const why = referred && root !== 'var' ? misuseOf(referred, reference, around) : undefined;
    return why === undefined ? undefined : { subject, why };
  }
  const cure =
    reference.steps.length === 1
      ? 'If it is meant as text, put it in double quotes inside the YAML string'
      : 'Declare it, correct the name, or narrow the match';
  return { subject, why: `it would refer to ${subject}, which the module does not declare. ${cure}` };
}

function misuseOf(referred: Target, { steps }: Reference, around: Surroundings): string | undefined {
  const { address, kind, type } = referred;
  const [next, after] = steps.slice(addressLength(steps[0]?.value));
  const [counted, keyed] = [hasPath(referred, ['count']), hasPath(referred, ['for_each'])];
  if (counted && next?.kind === 'name') {
    return `it would refer to ${address} without an index, though that has count. Add a replace_ref edit from "{{ block.address }}" to "{{ block.address }}[0]"`;
  }
  if (!counted && !keyed && typeof next?.value === 'number') {
    return `it would index ${address}, which has no count. Add a replace_ref edit that drops the index`;
  }
  const member = counted || keyed ? after : next;
  if (member?.kind !== 'name') return undefined;
  const name = String(member.value);
  const schema = schemaOf(kind, type, around.schemas);
  const called = kind === 'module' ? around.calledBy(referred) : undefined;
  const exists = called ? called.find(`output.${name}`) : schema.open || childOf(schema, name);
  return exists ? undefined : `it would read "${name}" of ${address}, which has none. Correct the name`;
}

/** Whether `goal` is among what `start` needs first. A module's outputs each have their own needs, so calls end a trail. */
export function dependsOn(module: ModuleDir, start: string, goal: string): boolean {
  const seen = new Set([start]);
  for (const address of seen) {
    if (address === goal) return true;
    const isLocal = address.startsWith('local.');
    const target = module.find(isLocal ? 'locals' : address);
    if (target?.kind === 'module') continue;
    for (const { block } of target?.layers ?? []) {
      const found = blockReferences(block, ({ name }) => !isLocal || address === `local.${name}`);
      for (const reference of found) seen.add(referredAddress(reference));
    }
  }
  return false;
}
