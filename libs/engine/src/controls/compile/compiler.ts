import { EditError } from '../../errors';
import { named, NULL, object, toCode, type Code } from '../code/code';
import { addressesIn } from '../code/references';
import { attachmentsOf, readsResource, type Attachment } from '../companions/attachments';
import { candidatesOf, isHidden, type Candidate } from '../companions/called-modules';
import { callerInputsFor, isDeclared } from '../companions/caller-inputs';
import type { Named } from '../companions/namings';
import { forSome } from '../companions/some-instance';
import { withoutResource } from '../companions/stand-ins';
import { namesCurrentVersion, ofInstance } from '../companions/used-resources';
import {
  isPolicyTest,
  type Companion,
  type Condition,
  type Quantifier,
  type Test,
  type Use,
} from '../condition';
import type { ModuleView, ResourceBlock } from '../module-view';
import { documentGroups } from './documents';
import { allOf, anyOf, not, settled, type Formula } from './formula';
import { instanceKey, instanceWrappers, keyedWrappers } from './instances';
import { descend, valueScope, within, type Group, type ArgumentScope } from './scope';
import { assuming } from './simplify';
import { testFormula } from './tests';
import { quantifyAll } from './wrappers';

interface Purpose {
  /** What cannot be read of a companion counts against it, since no check in the companion will follow. */
  readonly isStrict?: boolean;
  readonly exempts?: boolean;
  /** A companion that the module does not make is declared to exist elsewhere. */
  readonly isElsewhere?: boolean;
}

/** A companion's settings, read from the checked resource. */
interface Borrowing {
  readonly forbids: (code: Code) => boolean;
  readonly isStrict: boolean;
  /** Set once a part had to be taken on trust. */
  incomplete: boolean;
}

/** Turns conditions on one resource into HCL made of the module's own expressions. */
export class Compiler {
  /** Companions that must check their own settings, because the resource cannot read them all. */
  readonly delegated: { readonly companion: ResourceBlock; readonly condition: Condition }[] = [];
  /** The conditions by which links chose the resource. Unlike a `count`, a plan need not know them. */
  readonly choices: Code[] = [];
  /** Whether another module makes a companion, and which of those could not be read. */
  readonly foreign: { seen: boolean; unread?: string } = { seen: false };
  private borrowing: Borrowing | undefined;

  constructor(
    private readonly resource: Named,
    private readonly module: ModuleView,
    private readonly purpose: Purpose = {},
  ) {}

  /** Nothing is taken on trust that would let the resource off. */
  exemption(condition: Condition): Formula {
    return new Compiler(this.resource, this.module, { isStrict: true, exempts: true }).compile(condition);
  }

  /** Negation is pushed down to the tests, so that taking one on trust can never cause a false alarm. */
  compile(condition: Condition, holds = true, scope: ArgumentScope = this.resource.scope): Formula {
    if ('not' in condition) return this.compile(condition.not, !holds, scope);
    if ('all' in condition || 'any' in condition) {
      const parts = 'all' in condition ? condition.all : condition.any;
      return ('all' in condition === holds ? allOf : anyOf)(
        parts.map((part) => this.compile(part, holds, scope)),
      );
    }
    if ('companion' in condition) return this.companion(condition, holds);
    if ('uses' in condition) return holds ? this.used(condition, scope) : not(this.used(condition, scope));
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

  private trusted(): boolean {
    if (this.borrowing) this.borrowing.incomplete = true;
    return !this.borrowing?.isStrict;
  }

  private companion(condition: Companion, holds: boolean): Formula {
    const found = this.linked(condition, holds);
    if (!holds) return not(found);
    if (!this.purpose.isElsewhere) return found;
    // One that the module makes is the only one, so its settings still count.
    return !condition.has || anyOf([found, not(this.linked({ ...condition, has: undefined }, holds))]);
  }

  private linked(condition: Companion, holds: boolean): Formula {
    const { resource, module } = this;
    const inSight = candidatesOf(condition.companion, module).flatMap((candidate) =>
      attachmentsOf(candidate, condition.via, resource, module).map((attachment) =>
        this.exists(candidate, attachment, condition, holds),
      ),
    );
    const told = callerInputsFor(resource, condition, module)
      .filter((input) => isDeclared(input, module))
      .map(({ name, guards }) => {
        this.foreign.seen = true;
        this.choices.push(...guards);
        const wrappers = guards.map((guard) => ({ guard: withoutResource(guard, resource, module) }));
        const formula = forSome(wrappers, named(`var.${name}`));
        return !readsResource(toCode(formula), resource, module) && formula;
      });
    return anyOf([...inSight, ...told]);
  }

  private exists(
    { block, home }: Candidate,
    attachment: Attachment,
    { has }: Companion,
    holds: boolean,
  ): Formula {
    const { resource, module, purpose } = this;
    const { wrappers, lift, key, emptied } = attachment;
    const isForeign = home.module !== module.module;
    const isStrict = isForeign || (holds && purpose.isStrict === true);
    const isUnreadable = (code: Code): boolean =>
      isHidden(code) ||
      readsResource(code, resource, module) ||
      // A remedy's `count` reads the exemption, and must be known at plan.
      (purpose.exempts === true && addressesIn(code).some((used) => module.waitsForResource(used)));
    const forbids = (code: Code): boolean =>
      isUnreadable(code) ||
      emptied.some((name) => addressesIn(code).includes(`${name}.value`)) ||
      (purpose.exempts === true && readsData(code, module));

    const borrowing = { forbids: (code: Code) => forbids(lift(code)), isStrict, incomplete: false };
    const settings = has ? lifted(new Compiler(block, home).borrowed(has, borrowing), lift) : true;
    if (has && borrowing.incomplete && !isStrict) this.delegated.push({ companion: block, condition: has });

    // A choice that the resource itself decides cannot be asked before it exists.
    const guards = attachment.guards.filter((guard) => isStrict || !forbids(guard));
    this.choices.push(...guards);
    const own = instanceKey(resource.scope);
    const all = [...wrappers, ...guards.map((guard) => ({ guard }))];
    const formula = forSome(key && own ? keyedWrappers(all, key, own) : all, settings);
    const isLost =
      typeof formula !== 'boolean' && (isUnreadable(formula) || [key ?? NULL, ...guards].some(forbids));
    const isVague = own !== undefined && key === undefined;
    if (isForeign) this.foreign.seen = true;
    if (isForeign && (isLost || isVague)) this.foreign.unread = `${block.address} of ${home.dir}`;
    if (isStrict) return !isLost && !isVague && formula;
    if (!isLost) return formula;
    throw new EditError(
      `whether ${block.address} is created depends on ${resource.address} itself, so no plan can check it beforehand`,
    );
  }

  private borrowed(condition: Condition, borrowing: Borrowing): Formula {
    this.borrowing = borrowing;
    return this.compile(condition);
  }

  /** The resource waits for what it uses, so it can read all the settings of that. */
  private used({ uses, via, has }: Use, scope: ArgumentScope): Formula {
    const { module } = this;
    const holder = { scope, wrappers: [], lift: (code: Code) => code };
    const around = instanceWrappers(scope, true).filter((wrapper) => 'over' in wrapper);
    const formulas = module.resources(uses).flatMap((source) =>
      [via, `${via}.id`, `${via}.name`].flatMap((path) =>
        attachmentsOf(holder, path, source, module, around).map((attachment) => {
          const { wrappers, guards, key, lift } = attachment;
          const settings = has ? new Compiler(source, module).compile(has) : true;
          const isCurrent = path === via || namesCurrentVersion(attachment, source, module);
          const all = [...wrappers, ...guards.map((guard) => ({ guard }))];
          const formula = forSome(
            all,
            allOf([lifted(isCurrent, lift), ofInstance(source.scope, key, settings)]),
          );
          return !readsResource(toCode(formula), this.resource, module) && formula;
        }),
      ),
    );
    return anyOf(formulas);
  }
}

/** A data source is unknown at plan wherever the call of its module must wait for something. */
const readsData = (code: Code, module: ModuleView): boolean =>
  [...module.throughLocals(addressesIn(code))].some((address) => address.startsWith('data.'));

const lifted = (formula: Formula, lift: (code: Code) => Code): Formula =>
  typeof formula === 'boolean' ? formula : assuming(true, settled(lift(formula)));
