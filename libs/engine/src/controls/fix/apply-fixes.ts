import { EditError } from '../../errors';
import type { ControlResult, Warning } from '../../model/outcomes';
import type { PatchRequest } from '../../model/patch';
import type { DeclaredBlock } from '../../module/declared-block';
import type { ModuleDir } from '../../module/module-dir';
import { toCode } from '../code/code';
import { isSameCode } from '../code/one-line';
import type { ControlCheck, ControlDefinition } from '../control-definition';
import { wantedCompanions } from '../control-params';
import { controlsUrlOf } from '../controls-url';
import { ModuleView, type ResourceBlock } from '../module-view';
import { isCertain } from './certainty';
import { normalized, testsOf } from './clauses';
import { toFix } from './fix-record';
import { Fixer } from './fixer';
import { liveWarning, type LiveWarning } from './live-warning';
import { planResource } from './plan-block';
import { planCompanion, wishesOf, type Wish } from './plan-companion';
import { planMends } from './plan-mends';
import { isExempt, formulaOf, remedyUse, subjectsOf, type RemedyUse, type Subject } from './subject';

interface FixRequest extends Omit<PatchRequest, 'files'> {
  /** As the rules left them. */
  readonly modules: readonly ModuleDir[];
}

export interface AppliedFixes {
  /** Whether the remedy leaves no way for the resource to fail this check. */
  isCertain(check: ControlCheck, resource: ResourceBlock): boolean;
  /** Whether a remedy put this entry into the resource's `ignore_changes`. */
  ignores(resource: ResourceBlock, entry: string): boolean;
  /** For the live resources that a control's remedy leaves as they are. */
  liveWarnings(control: ControlDefinition): LiveWarning[];
  /** Adds its fixes to a control's result. Call it once the files are rendered. */
  readonly complete: (result: ControlResult) => ControlResult;
}

/** Runs the remedies of the controls that have `fix` on. */
export function applyFixes(request: FixRequest, warn: (warning: Warning) => void): AppliedFixes {
  const uses = (request.controls ?? [])
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap((control) => remedyUse(control, request.controlSettings?.get(control.id)) ?? []);
  const run = new FixRun(request, warn);
  const certain = run.run(uses.filter(({ missing }) => missing.length === 0));
  return {
    isCertain: (check, { target }) => certain.get(target)?.has(check) ?? false,
    ignores: ({ target }, entry) =>
      run.fixer.newOnly.some(({ plan, ignored }) => plan.block.target === target && ignored.includes(entry)),
    liveWarnings: ({ id }) =>
      run.fixer.newOnly
        .filter(({ plan }) => plan.subject.control.id === id && !plan.block.target.base.removed)
        .flatMap(({ plan, paths }) => liveWarning(plan, paths, controlsUrlOf(id, request)) ?? []),
    complete(result) {
      const fixes = run.fixer.records
        .filter(({ control, block }) => control === result.control && !block.removed)
        .map(toFix);
      const isUsed = result.appliesIn.length > 0;
      const missingParams =
        (isUsed && uses.find(({ control }) => control.id === result.control)?.missing) || [];
      if (fixes.length === 0 || result.outcome === 'failed') return { ...result, missingParams };
      const verdict = (result.verdict ?? 'satisfied') === 'satisfied' ? 'fixed' : result.verdict;
      return { ...result, outcome: result.outcome === 'declared' ? 'declared' : 'enforced', fixes, verdict };
    },
  };
}

type Wishes = [Wish, ...Wish[]];

/** An edit that depends on a companion must see those that other remedies add. */
const comesLast = ({ remedy }: RemedyUse): boolean =>
  remedy.edits.some(
    ({ where, older_provider: isOlder }) =>
      where &&
      !isOlder &&
      testsOf(normalized(where)).some((test) => 'companion' in ('not' in test ? test.not : test)),
  );

class FixRun {
  readonly fixer: Fixer;
  private views: ModuleView[] = [];

  constructor(
    private readonly request: FixRequest,
    warn: (warning: Warning) => void,
  ) {
    this.fixer = new Fixer(request.modules, warn);
  }

  /** Returns the checks that each resource can no longer fail. */
  run(uses: readonly RemedyUse[]): Map<DeclaredBlock, Set<ControlCheck>> {
    const certain = new Map<DeclaredBlock, Set<ControlCheck>>();
    if (uses.length === 0) return certain;
    const look = () => void (this.views = ModuleView.of(this.request.modules, []));
    look();
    for (const round of [uses.filter((use) => !comesLast(use)), uses.filter(comesLast)]) {
      this.editResources(this.subjects(round));
      const added = this.addCompanions(this.subjects(round));
      if (added.size > 0) look();
      this.editResources(this.subjects(uses).filter(({ resource }) => added.has(resource.target)));
      this.mendCompanions(this.subjects(round));
      if (this.withdrawFailing(added)) look();
    }
    const subjects = this.subjects(uses);
    const wishes = this.wishes(subjects);
    for (const subject of subjects) {
      const { target } = subject.resource;
      const wishesFor = (type: string) =>
        wishes.find(
          ([first]) => first.subject.resource === subject.resource && first.companion.companion === type,
        ) ?? [];
      if (this.fixer.attempt([], () => isCertain(subject, wishesFor)))
        certain.set(target, (certain.get(target) ?? new Set()).add(subject.check));
    }
    return certain;
  }

  private subjects(uses: readonly RemedyUse[]): Subject[] {
    return uses.flatMap((use) => subjectsOf(use, this.views, this.request.schemas));
  }

  private editResources(subjects: readonly Subject[]): void {
    for (const subject of subjects)
      this.fixer.attempt([subject], () => this.fixer.edit(planResource(subject)));
  }

  private mendCompanions(subjects: readonly Subject[]): void {
    for (const subject of subjects) {
      for (const companion of wantedCompanions(subject.required)) {
        for (const plan of this.fixer.attempt([subject], () => planMends(subject, companion)) ?? [])
          this.fixer.attempt([subject], () => this.fixer.edit(plan));
      }
    }
  }

  /** Grouped by resource and type of companion. */
  private wishes(subjects: readonly Subject[]): Wishes[] {
    const all = subjects.flatMap((subject) => this.fixer.attempt([subject], () => wishesOf(subject)) ?? []);
    const keyOf = ({ subject: { module, resource }, companion }: Wish) =>
      `${this.views.indexOf(module)} ${resource.address} ${companion.companion}`;
    const groups = new Map<string, Wishes>();
    for (const wish of all) groups.set(keyOf(wish), [...(groups.get(keyOf(wish)) ?? []), wish] as Wishes);
    return [...groups.values()];
  }

  /** Returns each added resource, and those that wanted it. */
  private addCompanions(subjects: readonly Subject[]): Map<DeclaredBlock, Subject[]> {
    const added = new Map<DeclaredBlock, Subject[]>();
    const groups = this.wishes(subjects);
    for (const wishes of groups) {
      const [{ subject, companion }] = wishes;
      const alike = groups.filter(
        ([other]) =>
          other.subject.resource.target.base === subject.resource.target.base &&
          other.companion.companion === companion.companion,
      );
      const wanting = wishes.map((wish) => wish.subject);
      if (alike[0] !== wishes) continue;
      this.fixer.attempt(wanting, () => {
        if (alike.length > 1) checkSameInBoth(alike);
        const target = this.fixer.add(wishes);
        if (target) added.set(target, wanting);
      });
    }
    return added;
  }

  /** Takes back each added resource that is sure to fail a control. Returns whether there was one. */
  private withdrawFailing(added: ReadonlyMap<DeclaredBlock, readonly Subject[]>): boolean {
    const { controls = [], controlSettings } = this.request;
    for (const [target, wanting] of added) {
      const module = this.views.find((view) => view.module === wanting[0]?.module.module);
      const resource = module?.resources(target.type).find((each) => each.target === target);
      if (!module || !resource) continue;
      this.fixer.attempt(wanting, () => {
        const failed = controls.find(({ id, checks }) =>
          checks.some((check) => {
            if (!check.resource.includes(target.type)) return false;
            const subject = { check, resource, module, settings: controlSettings?.get(id) ?? {} };
            const isMet = check.require !== 'absent' && formulaOf(subject, check.require);
            return isMet === false && isExempt(subject) !== true;
          }),
        );
        if (!failed) return;
        module.module.removeTarget(target);
        throw new EditError(`the ${target.type} that it adds would fail control '${failed.id}'`);
      });
    }
    return [...added.keys()].some(({ base }) => base.removed);
  }
}

/** Both clients read the resource's file, so both would get the companion. */
function checkSameInBoth(groups: readonly Wishes[]): void {
  const [first, second] = groups.map((wishes) => {
    const { instances } = planCompanion(wishes);
    return toCode(instances ? (Object.values(instances)[0] ?? true) : false);
  });
  if (first && second && !isSameCode(first, second))
    throw new EditError('Terraform and OpenTofu see different companions of it');
}
