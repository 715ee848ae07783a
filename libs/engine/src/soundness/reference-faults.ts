import { findAttribute, type Expression, type Reference } from '@forkless/hcl';
import { addressLength, type BlockReference } from '../module/block-references';
import { childOf, schemaOf } from '../module/language-schema';
import type { ModuleDir } from '../module/module-dir';
import { addressOf, type DeclaredBlock } from '../module/declared-block';
import { hasPath } from '../operations/read-path';
import type { Fault, Surroundings } from './fault';

const ALWAYS_THERE = /^(path\.(module|root|cwd)$|(terraform|tofu|resource)\.)/;
const OWN_ROOTS = ['var', 'local', 'module', 'data', 'ephemeral', 'path', 'output'];
const SELF_BLOCKS = ['provisioner', 'connection', 'postcondition'];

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
  owner: DeclaredBlock,
  reference: BlockReference,
  around: Surroundings,
): Fault | undefined {
  const { module } = around;
  const root = String(reference.steps[0]?.value);
  const subject = referredAddress(reference);
  if (ALWAYS_THERE.test(subject)) return undefined;
  if (root === 'self') {
    if (reference.path.some((type) => SELF_BLOCKS.includes(type))) return undefined;
    return { subject, why: 'it would use self outside a provisioner or postcondition. Use {{ arg.NAME }}' };
  }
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
    const misuse = referred && root !== 'var' ? misuseOf(referred, reference, around) : undefined;
    return misuse && { subject, ...misuse };
  }
  if (owner.kind === 'check' && owner.base.block.body.blocks.some((block) => addressOf(block) === subject))
    return undefined;
  const cure =
    reference.steps.length === 1 || !(OWN_ROOTS.includes(root) || root.includes('_'))
      ? 'If it is meant as text, put it in double quotes inside the YAML string'
      : 'Declare it, correct the name, or narrow the match';
  return { subject, why: `it would refer to ${subject}, which the module does not declare. ${cure}` };
}

function misuseOf(
  referred: DeclaredBlock,
  { steps }: Reference,
  around: Surroundings,
): Omit<Fault, 'subject'> | undefined {
  const { address, kind, type } = referred;
  const [next, after] = steps.slice(addressLength(steps[0]?.value));
  const [counted, keyed] = [hasPath(referred, ['count']), hasPath(referred, ['for_each'])];
  if (counted && next?.kind === 'name') {
    return {
      why: `it would refer to ${address} without an index, though that has count. Add a replace_ref edit from "{{ block.address }}" to "{{ block.address }}[0]"`,
    };
  }
  if (keyed && next?.kind === 'name' && kind !== 'module') {
    return {
      why: `it would refer to ${address} without a key, though that has for_each. Name an instance, or use values(${address})[*]`,
      isDoubtful: true,
    };
  }
  if (!counted && !keyed && typeof next?.value === 'number') {
    return {
      why: `it would index ${address}, which has no count. Add a replace_ref edit that drops the index`,
    };
  }
  const member = counted || keyed ? after : next;
  if (member?.kind !== 'name') return undefined;
  const name = String(member.value);
  const schema = schemaOf(kind, type, around.schemas);
  const called = kind === 'module' ? around.calledBy(referred) : undefined;
  const exists = called ? called.find(`output.${name}`) : schema.open || childOf(schema, name);
  return exists
    ? undefined
    : { why: `it would read "${name}" of ${address}, which has none. Correct the name`, isDoubtful: !called };
}
