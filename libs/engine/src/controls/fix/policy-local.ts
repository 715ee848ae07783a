import type { TopBlock } from '../../module/top-block';
import { binary, call, conditional, named, toCode, type Code } from '../code/code';
import { isSameCode, oneLine } from '../code/one-line';
import { referenceOf, usesName } from '../code/references';
import { addedStatement } from '../compile/added-statement';
import { hasInstances } from '../compile/instances';
import type { ResourceBlock } from '../module-view';
import type { Write } from './plan-writes';
import type { Subject } from './subject';
import { markOf, printed, write } from './write';

/** Shorter code is easier to read where it stands than under a name. */
const MIN_LENGTH = 400;

/**
 * The test of whether a policy needs a remedy's statement can take a page. This moves it into a local, and returns
 * that local's block. Call it once the argument is written.
 */
export function nameLongTest(subject: Subject, block: ResourceBlock, written: Write): TopBlock | undefined {
  const [name = '', nested] = written.path;
  const { base } = block.target;
  if (!('value' in written) || nested || block.target.layerFor(name) !== base) return undefined;
  const { value } = written;
  if (value.kind !== 'conditional' || !addedStatement(value.whenFalse)) return undefined;
  const { condition } = value;
  if (oneLine(condition).length < MIN_LENGTH || ['each', 'count'].some((bound) => usesName(condition, bound)))
    return undefined;

  const { module } = subject.module;
  const isTaken = (local: string) =>
    module.viewsOf(base).some((view) => {
      const layer = view.find('locals')?.layerFor(local);
      return layer?.block.body.attributes.some((each) => each.name === local);
    });
  const stem = `forkless_keeps_${name}_of_${block.target.name}`;
  let local = stem;
  for (let n = 2; isTaken(local); n++) local = `${stem}_${n}`;

  const code = printed(guardedTest(subject, block, condition), base.doc, 1, [local]);
  write(base, { ...written, value: { ...value, condition: named(`local.${local}`) } }, subject.control.id);
  return module.addBlock(base, `${markOf(subject.control.id)}\nlocals {\n${local} = ${code}\n}`);
}

/** An argument as it was before `nameLongTest`. */
export function withTestInline(
  subject: Subject,
  block: ResourceBlock,
  value: Code | undefined,
): Code | undefined {
  if (value?.kind !== 'conditional') return value;
  const { address = '', rest = [] } = referenceOf(value.condition) ?? {};
  const local = address.startsWith('local.forkless_') && rest.length === 0 && subject.module.local(address);
  return local &&
    local.kind === 'conditional' &&
    isSameCode(guardedTest(subject, block, local.whenTrue), local)
    ? { ...value, condition: local.whenTrue }
    : value;
}

/**
 * A local is evaluated even where its block has no instance. Naming the checked resource also keeps that one's own
 * check from reading the test: a caller often builds a policy from the resource's ARN, which would be a cycle.
 */
function guardedTest({ resource }: Subject, block: ResourceBlock, test: Code): Code {
  const exists = hasInstances(block.scope);
  if (block === resource) return conditional(toCode(exists), test, true);
  const isMade = binary(call('length', { kind: 'splat', object: named(resource.address) }), '>', 0);
  return conditional(exists === true ? isMade : binary(isMade, '&&', exists), test, true);
}
