import { EditError } from '../../errors';
import { NULL, object, toCode, tuple, type Code } from '../code/code';
import { addressesIn, usesName } from '../code/references';
import { isPolicyTest, type Companion, type Condition, type Quantifier, type Test } from '../condition';
import type { ModuleView, ResourceBlock } from '../module-view';
import { isLinked, linkedKey, listedKeys, withoutResource, withoutValues } from './companion-link';
import { documentGroups } from './documents';
import { allOf, anyOf, not, type Formula } from './formula';
import { instanceKey, instanceWrappers, keyedWrappers } from './instances';
import { descend, valueScope, within, type Group, type ArgumentScope } from './scope';
import { testFormula } from './tests';
import { quantify, quantifyAll } from './wrappers';

/** A companion's settings, read from the checked resource. */
interface Borrowing {
  readonly forbids: (code: Code) => boolean;
  /** Set once a part had to be taken on trust. */
  incomplete: boolean;
}

/** Turns conditions on one resource into HCL made of the module's own expressions. */
export class Compiler {
  /** Companions that must check their own settings, because the resource cannot read them all. */
  readonly delegated: { readonly companion: ResourceBlock; readonly condition: Condition }[] = [];
  private borrowing: Borrowing | undefined;

  constructor(
    private readonly resource: ResourceBlock,
    private readonly module: ModuleView,
  ) {}

  /** Negation is pushed down to the tests, so that taking one on trust can never cause a false alarm. */
  compile(condition: Condition, holds = true, scope: ArgumentScope = this.resource.scope): Formula {
    if ('not' in condition) return this.compile(condition.not, !holds, scope);
    if ('all' in condition || 'any' in condition) {
      const parts = 'all' in condition ? condition.all : condition.any;
      return ('all' in condition === holds ? allOf : anyOf)(
        parts.map((part) => this.compile(part, holds, scope)),
      );
    }
    if ('companion' in condition) return holds ? this.companion(condition) : not(this.companion(condition));
    if (isPolicyTest(condition)) return this.compile(this.module.meaningOf(condition), holds, scope);
    if ('path' in condition) return this.test(condition, holds, scope);
    const every = 'every' in condition;
    return this.quantifier(
      condition,
      every ? condition.every : condition.some,
      every === holds,
      holds,
      scope,
    );
  }

  /** Where the path's block is absent the provider's default decides, as it does for an unset argument. */
  private test(test: Test, holds: boolean, scope: ArgumentScope): Formula {
    const blocks = test.path.split('.');
    const name = blocks.pop() ?? '';
    const since = 'default_since' in test ? test.default_since : undefined;
    const mustBeSet = since !== undefined && !this.module.requiresProvider(this.resource, since);
    const formulaIn = (inner: ArgumentScope): Formula => {
      const formula = testFormula(test, inner, name, this.module);
      const answer = holds ? formula : not(formula);
      const isGiven = mustBeSet && testFormula({ path: test.path, set: true }, inner, name, this.module);
      return this.admitted(mustBeSet ? allOf([isGiven, answer]) : answer);
    };
    return this.over(descend(scope, blocks), formulaIn(valueScope(object([]))) === true, formulaIn);
  }

  private quantifier(
    { json, has }: Quantifier,
    path: string,
    every: boolean,
    holds: boolean,
    scope: ArgumentScope,
  ): Formula {
    const body = (inner: ArgumentScope): Formula => (has ? this.compile(has, holds, inner) : holds);
    const steps = path.split('.');
    if (json === undefined) return this.over(descend(scope, steps), every, body);
    const name = steps.pop() ?? '';
    const groups = descend(scope, steps).flatMap((group) =>
      within(group.wrappers, documentGroups(group.scope.argument(name) ?? NULL, json, this.module)),
    );
    if (!this.borrowing) return this.over(groups, every, body);
    // A caller often builds a policy from the resource's own ARN: to read that input here would be a cycle.
    const members = groups.map(({ wrappers, scope: inner }) => {
      const formula = body(inner);
      if (typeof formula === 'boolean') return { wrappers, body: formula };
      const firstLoop = wrappers.findIndex((wrapper) => !('guard' in wrapper));
      return { wrappers: firstLoop < 0 ? wrappers : wrappers.slice(0, firstLoop), body: this.trusted() };
    });
    return quantifyAll(members, every, (formula) => this.admitted(formula));
  }

  private over(groups: readonly Group[], every: boolean, body: (scope: ArgumentScope) => Formula): Formula {
    const members = groups.map(({ wrappers, scope }) => ({ wrappers, body: body(scope) }));
    return quantifyAll(members, every, (formula) => this.admitted(formula));
  }

  private admitted(formula: Formula): Formula {
    return typeof formula !== 'boolean' && this.borrowing?.forbids(formula) ? this.trusted() : formula;
  }

  private trusted(): true {
    if (this.borrowing) this.borrowing.incomplete = true;
    return true;
  }

  private companion(condition: Companion): Formula {
    const linked = this.module
      .resources(condition.companion)
      .filter(({ scope }) => isLinked(scope, condition.via, this.resource, this.module));
    return anyOf(linked.map((companion) => this.exists(companion, condition)));
  }

  private exists(companion: ResourceBlock, { via, has }: Companion): Formula {
    const { address, scope } = companion;
    const { resource, module } = this;
    const isCyclic = (code: Code): boolean =>
      addressesIn(code).some((used) => module.reaches(used, resource.address));
    const chained = isCyclic(scope.argument('for_each') ?? NULL);
    const forbids = (code: Code): boolean =>
      isCyclic(code) || (chained && addressesIn(code).includes('each.value'));

    const borrowing = { forbids, incomplete: false };
    this.borrowing = borrowing;
    const settings = has ? this.compile(has, true, scope) : true;
    this.borrowing = undefined;
    if (has && borrowing.incomplete) this.delegated.push({ companion, condition: has });

    const key = linkedKey(scope, via, resource, module);
    const argument = (name: string): Code | undefined => {
      const code = scope.argument(name);
      if (code === undefined || name !== 'for_each' || !chained)
        return code && withoutResource(code, resource, module);
      return (
        listedKeys(scope, via, resource, module) ??
        withoutResource(withoutValues(module.resolved(code)), resource, module)
      );
    };
    const wrappers = instanceWrappers({ argument }, usesName(tuple([settings, key ?? 0]), 'count'));
    const paired =
      key === undefined ? wrappers : keyedWrappers(wrappers, key, instanceKey(resource.scope) ?? toCode(0));
    const formula = quantify(paired, false, settings);
    if (typeof formula !== 'boolean' && (isCyclic(formula) || (key !== undefined && forbids(key)))) {
      throw new EditError(
        `whether ${address} is created depends on ${resource.address} itself, so no plan can check it beforehand`,
      );
    }
    return formula;
  }
}
