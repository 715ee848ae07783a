import { parse, type Block, type HclFile } from '@forkless/hcl';
import { EditError } from '../../errors';
import { renderBlocks } from '../../rules/render-code';
import { factsOf } from '../../run/block-facts';
import {
  binary,
  call,
  conditional,
  constantOf,
  loop,
  named,
  object,
  toCode,
  variable,
  type Code,
} from '../code/code';
import { addressesIn, referenceOf } from '../code/references';
import { childrenOf } from '../code/traverse';
import { substitute, unusedName } from '../code/substitute';
import { isLinked } from '../companions/attachments';
import { Compiler } from '../compile/compiler';
import { allOf, anyOf, guarded, not, type Formula } from '../compile/formula';
import { hasInstances, instanceKey, switchOf } from '../compile/instances';
import { blockScope } from '../compile/scope';
import { assuming } from '../compile/simplify';
import type { Companion } from '../condition';
import { isDeclaredElsewhere, wantedCompanions } from '../control-params';
import type { ResourceBlock } from '../module-view';
import type { RemedyEdit } from '../remedy-definition';
import { alternativesTo, clauseOn } from './clauses';
import { plain } from './plain';
import { editsFor, formulaOf, isExempt, placeholdersOf, whereOf, type Subject } from './subject';

/** One control's need for a companion of one resource. */
export interface Wish {
  readonly subject: Subject;
  readonly edit: RemedyEdit;
  readonly companion: Companion;
  /** The remedy's resource block, with its placeholders filled. */
  readonly template: HclFile;
}

export function wishesOf(subject: Subject): Wish[] {
  if (isDeclaredElsewhere(subject.settings)) return [];
  return editsFor(subject).flatMap((edit) => {
    if (!edit.add_block) return [];
    const scope = placeholdersOf(subject, factsOf(subject.resource.target));
    const template = parse(`${renderBlocks(edit.add_block.hcl, scope).trim()}\n`);
    const type = template.body.blocks[0]?.labels[0];
    const companion = wantedCompanions(subject.required).find((each) => each.companion === type);
    return companion && !servesItself(subject, template) ? [{ subject, edit, companion, template }] : [];
  });
}

/** Whether the remedy's resource would exempt the one that it is for, as where the log bucket would log to itself. */
function servesItself({ check, resource, module }: Subject, doc: HclFile): boolean {
  const [{ labels, body }] = doc.body.blocks as [Block];
  const scope = blockScope(() => ({ doc, body }));
  // A template may read the resource for other reasons, so only a plain name counts.
  const isName = (via: string) => scope.argument(via)?.kind === 'literal';
  return (check.unless ? wantedCompanions(check.unless) : []).some(
    ({ companion, via }) => companion === labels[0] && isName(via) && isLinked(scope, via, resource, module),
  );
}

/** Whether another module makes a companion, whose settings no remedy can reach. */
export function hasForeignCompanion({ resource, module }: Subject, companion: Companion): boolean {
  const compiler = new Compiler(resource, module);
  compiler.compile({ ...companion, has: undefined });
  return compiler.foreign.seen;
}

/** The companion that several controls share, or one alone wants. */
export interface CompanionPlan {
  readonly name: string;
  /** An earlier run's. */
  readonly existing: ResourceBlock | undefined;
  /** Its `count` or `for_each`. Undefined where no instance needs it. */
  readonly instances: Readonly<Record<string, Code>> | undefined;
}

export function planCompanion(wishes: readonly [Wish, ...Wish[]]): CompanionPlan {
  const [{ subject, companion }] = wishes;
  const { name, existing } = placeFor(subject, companion);
  const module = existing ? subject.module.without(existing) : subject.module;
  const { resource } = subject;
  const compiler = new Compiler(resource, module);
  const exists = compiler.compile({ ...companion, has: undefined });
  const lacks = plain(not(assuming(hasInstances(resource.scope), exists)));
  const wanted =
    lacks && anyOf(wishes.map((wish) => wantedFor({ ...wish, subject: { ...wish.subject, module } })));
  if (lacks === false || wanted === false) return { name, existing, instances: undefined };
  if (compiler.foreign.unread) throw new EditError(`${compiler.foreign.unread} may be its companion already`);
  const chosenBy = compiler.choices
    .flatMap(addressesIn)
    .filter((used) => addressesIn(toCode(lacks)).includes(used));
  const late = [...addressesIn(toCode(wanted)), ...chosenBy].find((address) =>
    module.waitsForResource(address),
  );
  if (late)
    throw new EditError(
      `whether it needs ${companion.companion} depends on ${late}, which a plan may not know`,
    );
  return {
    name,
    existing,
    instances: instancesOf(resource, lacks, wanted, wanted === true && chosenBy.length === 0),
  };
}

/** The instances that would violate the control without this companion, and that the edit is for. */
function wantedFor({ subject, edit, companion: { companion: type } }: Wish): Formula {
  const alternatives = alternativesTo(clauseOn(subject.required, type) ?? subject.required, type);
  return allOf(
    [
      not(isExempt(subject)),
      whereOf(subject, edit),
      alternatives ? not(formulaOf(subject, alternatives)) : true,
    ].map(plain),
  );
}

/** The name depends on the resource alone: under another, the next apply would delete what the last one made. */
function placeFor({ resource, module }: Subject, { companion: type, via }: Companion) {
  const { type: ownType, name: ownName } = resource.target;
  const stem = `forkless_${type.startsWith(ownType) ? '' : `${ownType.replace(/^[^_]*_/, '')}_`}${ownName}`;
  for (let n = 1; ; n++) {
    const name = n === 1 ? stem : `${stem}_${n}`;
    const existing = module.resources(type).find(({ target }) => target.name === name);
    const isTaken = module.module.viewsOf(resource.target.base).some((view) => view.find(`${type}.${name}`));
    if (existing ? isLinked(existing.scope, via, resource, module) : !isTaken) return { name, existing };
  }
}

/**
 * A companion has the keys of its resource, so that leaving one instance out moves no other.
 * `readsSwitches` says that the need follows from nothing but other resources' `count` and `for_each`.
 */
function instancesOf(
  { scope }: ResourceBlock,
  lacks: Formula,
  wanted: Formula,
  readsSwitches: boolean,
): Record<string, Code> {
  const [forEach, count] = [scope.argument('for_each'), scope.argument('count')];
  const needed = toCode(lacks === true ? wanted : wanted === true ? lacks : binary(lacks, '&&', wanted));
  const isAlways = constantOf(needed) === true;
  if (!instanceKey(scope)) {
    if (isAlways) return count ? { count } : {};
    const created = count && switchOf(count);
    const first = substitute(needed, new Map([['count.index', toCode(0)]]));
    // The resource's own arguments may have no value while it is switched off.
    const both =
      created &&
      (readsSwitches && !canFail(first) ? binary(created, '&&', first) : guarded(created, first, false));
    return { count: conditional(toCode(both ?? first), 1, 0) };
  }
  if (forEach && isAlways) return { for_each: forEach };
  // Unlike a count, keys may not follow from a sensitive value.
  const filter = readsSwitches ? needed : call('nonsensitive', call('sensitive', needed));
  const [keyName, valueName] = [unusedName('key', [filter]), unusedName(forEach ? 'value' : 'i', [filter])];
  const [key, value] = [variable(keyName), variable(valueName)];
  const bindings = new Map([
    [
      'each',
      object([
        ['key', key],
        ['value', value],
      ]),
    ],
    ['count', object([['index', value]])],
  ]);
  const condition = isAlways ? undefined : substitute(filter, bindings);
  const head = forEach
    ? { keyName, collection: forEach, key }
    : { collection: call('range', count ?? 1), key: value };
  return { for_each: loop({ ...head, valueName, value, condition }) };
}

/** Only plain references and the operators between them are sure to have a value. */
const canFail = (code: Code): boolean =>
  (code.kind === 'call' && ['tobool', 'length', 'keys'].includes(code.name)) || 'operator' in code
    ? childrenOf(code).some(canFail)
    : code.kind !== 'literal' && referenceOf(code)?.rest.length !== 0;

/** What the resource's `count.index` is in its companion. */
export const indexInCompanion = ({ scope }: ResourceBlock): Code =>
  instanceKey(scope) ? named('each.value') : toCode(0);
