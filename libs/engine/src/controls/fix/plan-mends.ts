import { EditError } from '../../errors';
import { factsOf } from '../../run/block-facts';
import { index, loop, named, object, toCode, variable, type Code } from '../code/code';
import { isSameCode, oneLine } from '../code/one-line';
import { addressesIn, referenceOf } from '../code/references';
import { substitute } from '../code/substitute';
import { walkCode } from '../code/traverse';
import { isLinked } from '../companions/attachments';
import { anyOf, guarded, not, type Formula } from '../compile/formula';
import { instanceKey } from '../compile/instances';
import type { Companion } from '../condition';
import type { ResourceBlock } from '../module-view';
import { alternativesTo, apartFrom, clauseOn, normalized } from './clauses';
import { planBlock, type BlockPlan } from './plan-block';
import { editsFor, formulaOf, instanceOf, isExempt, type Subject } from './subject';

/** What the remedy has to do in each companion that the module holds, for it to have the settings asked for. */
export function planMends(subject: Subject, { companion: type, via, has }: Companion): BlockPlan[] {
  const { resource, module, required } = subject;
  const linked = module.resources(type).filter(({ scope }) => isLinked(scope, via, resource, module));
  if (!has || linked.length === 0) return [];
  const alternatives = alternativesTo(clauseOn(required, type) ?? required, type);
  const spared = anyOf([
    isExempt(subject),
    alternatives ? formulaOf(subject, alternatives) : false,
    isUnsafeFor(subject, type),
  ]);
  return linked.map((companion) => {
    const link = module.resolved(companion.scope.argument(via) ?? toCode(null));
    const key = (): Code | undefined => ownerKey(subject, companion, link);
    const facts = {
      ...factsOf(companion.target),
      get instance() {
        return oneLine(instanceOf(resource, key()));
      },
    };
    const stays = anyOf([not(namesResource(subject, link)), inCompanion(spared, resource, key)]);
    return planBlock(subject, companion, normalized(has), stays, facts);
  });
}

/**
 * What keeps the remedy from adding a companion keeps it from mending one, as a website does for a policy against
 * plain HTTP. Tests on what the control itself reads are left out: those only avoid a second setting.
 */
function isUnsafeFor(subject: Subject, type: string): Formula {
  const conditions = editsFor(subject)
    .filter(({ add_block }) => /resource\s+"?(\w+)/.exec(add_block?.hcl ?? '')?.[1] === type)
    .map(({ where }) => where && apartFrom(normalized(where), subject.required));
  return conditions.length > 0 && not(anyOf(conditions.map((each) => !each || formulaOf(subject, each))));
}

/** Whether a link that chooses between resources chooses the subject's. */
function namesResource(subject: Subject, link: Code): Formula {
  const { resource, module } = subject;
  const mentions = (code: Code) => module.throughLocals(addressesIn(code)).has(resource.address);
  if (link.kind !== 'conditional' || mentions(link.whenTrue) === mentions(link.whenFalse)) return true;
  const [chosen, branch] = mentions(link.whenTrue)
    ? [link.condition, link.whenTrue]
    : [toCode(not(link.condition)), link.whenFalse];
  return guarded(chosen, namesResource(subject, module.resolved(branch)), false);
}

/** The key of the instance that a companion's instance belongs to. Undefined where there is one at most. */
function ownerKey({ resource }: Subject, companion: ResourceBlock, link: Code): Code | undefined {
  const { address, scope } = resource;
  if (!instanceKey(scope)) return undefined;
  const keys = new Map<string, Code>();
  walkCode(link, (node) => {
    if (node.kind === 'index' && isSameCode(node.object, named(address)))
      keys.set(oneLine(node.key), node.key);
    return node.kind !== 'for';
  });
  const [key, another] = keys.values();
  if (key && !another) return key;
  const forEach = companion.scope.argument('for_each');
  if (referenceOf(link)?.address === 'each.value' && forEach && isSameCode(forEach, named(address)))
    return named('each.key');
  throw new EditError(`the code does not say which of its instances ${companion.address} belongs to`);
}

/** A formula on the resource's instance, as its companion can write it. */
function inCompanion(formula: Formula, { scope }: ResourceBlock, keyOf: () => Code | undefined): Formula {
  if (typeof formula === 'boolean' || !addressesIn(formula).some((used) => /^(each|count)\./.test(used)))
    return formula;
  const key = keyOf() ?? toCode(0);
  const collection = scope.argument('for_each');
  if (!collection) return substitute(formula, new Map([['count', object([['index', key]])]]));
  // A set has no index.
  const byKey = loop({ keyName: 'k', valueName: 'v', collection, key: variable('k'), value: variable('v') });
  const each = object([
    ['key', key],
    ['value', index(byKey, key)],
  ]);
  return substitute(formula, new Map([['each', each]]));
}
