import { bodyOf, childOf, type BodySchema } from '../../module/language-schema';
import type { Path } from '../../paths';
import type { CheckSite } from '../advice/failure-message';
import { attr, object, toCode, variable, type Code } from '../code/code';
import { allOf, anyOf, guarded, not, type Formula } from '../compile/formula';
import { valueScope, type ArgumentScope } from '../compile/scope';
import type { Check } from '../write/write-checks';
import { alternativesTo, clauseOn, onlyOn, splitByUnset } from './clauses';
import { writtenAmong } from './new-only';
import { plain } from './plain';
import type { BlockPlan } from './plan-block';
import { pathOfEdit } from './remedy-edits';
import { instanceOf } from './subject';

export type LiveWarning = Check & CheckSite;

/** A new resource needs no input. */
const advice = {
  verdict: 'fixed',
  inputs: [],
  together: false,
  directInputs: [],
  deadEnd: undefined,
} as const;

/** Warns of each instance that kept its own values at the paths, in whichever mode the control is. */
export function liveWarning(
  plan: BlockPlan,
  paths: readonly Path[],
  controlsUrl?: string,
): LiveWarning | undefined {
  const { block: resource, subject } = plan;
  const { control, module } = subject;
  const condition = liveFormula(plan, paths);
  if (condition === true) return undefined;
  const names = [...new Set(paths.map((path) => `\`${path.join('.')}\``))].join(' or ');
  const replaces = writtenAmong(control.replaces, plan).length > 0;
  const sentences = [
    `Control '${control.id}': ${resource.address} exists already, and ${control.problem}.`,
    replaces
      ? `Changing ${names} replaces the resource, so only a new one is fixed.`
      : `Changing ${names} is not safe on a live resource, so only a new one is fixed.`,
    control.instead ?? 'Make a new one, and move to that.',
    ...(controlsUrl === undefined ? [] : [`See ${controlsUrl}/${control.id}`]),
  ];
  return {
    resource,
    module,
    advice,
    mode: 'warn',
    condition: toCode(condition),
    message: sentences.join(' '),
  };
}

/**
 * Whether an instance has the values that a new one gets, read from its attributes. Those that the code does not
 * set are left unread: they are unknown while it is created, which would be a warning of its own.
 */
function liveFormula({ block, edits, site }: BlockPlan, paths: readonly Path[]): Formula {
  const live = attributesOf(instanceOf(block), site.schema);
  const formulas = [...new Set(paths.map(([name = '']) => name))].map((name) => {
    const whole = clauseOn(site.asked, name);
    if (!whole) return true;
    const { unset, rest: clause } = splitByUnset(whole, name);
    const tests = onlyOn(clause, name);
    if (!tests) return true;
    const alternatives = alternativesTo(clause, name);
    const own = edits.filter((edit) => pathOfEdit(edit)[0] === name);
    const isFixed = allOf([
      not(site.stays),
      ...unset.map((part) => not(site.compile(part, asGiven(block.scope, name)))),
      alternatives ? not(site.compile(alternatives, block.scope)) : true,
      anyOf(own.map(({ where }) => where)),
      // A block that the control can do without is not added.
      (own.some(({ addsNoBlock }) => !addsNoBlock) && site.compile(tests, valueScope(object([]))) !== true) ||
        !!block.scope.argument(name) ||
        site.compile({ some: name }, block.scope),
    ]);
    return guarded(toCode(plain(isFixed)), site.compile(tests, live), true);
  });
  return allOf(formulas);
}

/** The block with the module's own value, which the remedy keeps on one side of a conditional. */
function asGiven(scope: ArgumentScope, name: string): ArgumentScope {
  const code = scope.argument(name);
  const sides = code?.kind === 'conditional' ? [code.whenTrue, code.whenFalse] : [];
  const given = sides.find(({ kind }) => kind !== 'literal') ?? code;
  return { ...scope, argument: (each) => (each === name ? given : scope.argument(each)) };
}

function attributesOf(value: Code, schema: BodySchema): ArgumentScope {
  return {
    argument: (name) => attr(value, name),
    nested(name) {
      const node = childOf(schema, name);
      if (node?.kind === 'block' && node.nesting === 'single')
        return [{ wrappers: [], scope: attributesOf(attr(value, name), bodyOf(node)) }];
      return [
        { wrappers: [{ name, over: attr(value, name) }], scope: attributesOf(variable(name), bodyOf(node)) },
      ];
    },
  };
}
