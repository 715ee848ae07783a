import { isNewOnly, matchesGlob, remedyState, remedyWrites } from '@forkless/engine';
import type { Finding } from '@forkless/evidence';
import type { PolicyControl } from '@forkless/model';
import {
  type ApprovedWaiver,
  controlIn,
  enforcedLibrary,
  type Library,
  NO_MODULE,
  type OrganizationPolicy,
  resolvePlanPolicy,
} from '@forkless/policy';

/** What a Baseline holds some resources to, on one control. */
export interface Terms {
  readonly blocks: boolean;
  /** Which of them its remedy cures. */
  readonly fixes: 'all' | 'new' | 'none';
  /** Their companions are declared to exist outside the module. */
  readonly elsewhere: boolean;
  /** Those that name their module and the uploader's teams. */
  readonly waivers: readonly ApprovedWaiver[];
}

/** One Baseline, for the uploaders who have one set of teams. */
export class BaselineTerms {
  readonly controls: ReadonlyMap<string, PolicyControl>;
  private readonly waivers: readonly ApprovedWaiver[];
  private readonly library: Library;
  private readonly known = new Map<string, Terms>();

  constructor(organization: OrganizationPolicy, teams: readonly string[], now: Date) {
    const { controls, waivers } = resolvePlanPolicy({ organization, frameworks: [], choice: {}, teams, now });
    this.controls = new Map(controls.map((control) => [control.id, control]));
    this.waivers = waivers;
    this.library = enforcedLibrary(organization);
  }

  /** Undefined if the Baseline does not require the control. */
  for({ control: id, module: given, fixableType }: Finding): Terms | undefined {
    const resolved = this.controls.get(id);
    if (!resolved) return undefined;
    const module = given ?? NO_MODULE;
    const key = `${id} ${module} ${fixableType}`;
    const known = this.known.get(key);
    if (known) return known;
    const control = controlIn(resolved, [module]);
    const terms = {
      blocks: control.mode !== 'warn',
      fixes: this.reach(control, fixableType),
      elsewhere: control.params?.['elsewhere'] === true,
      waivers: this.waivers.filter(
        ({ target, modules }) => target === id && modules.some((glob) => matchesGlob(glob, module)),
      ),
    };
    this.known.set(key, terms);
    return terms;
  }

  /** The globs of the modules in which some override declares the control's companions. */
  declaredIn(id: string): string[] {
    const { params, layers } = this.controls.get(id) ?? {};
    return [{ params, modules: undefined }, ...(layers?.baseline ?? [])].flatMap((step) =>
      step.params?.['elsewhere'] === true ? (step.modules ?? '*') : [],
    );
  }

  private reach({ id, fix, remedy, params }: PolicyControl, type: string | null): Terms['fixes'] {
    const definition = this.library.controls.get(id);
    if (!definition || !fix || !remedy || type === null) return 'none';
    const edits = remedy.edits.filter(
      ({ match, older_provider, add_block }) =>
        [match?.resource ?? type].flat().includes(type) &&
        !older_provider &&
        !(add_block && params?.['elsewhere'] === true),
    );
    const applied = { ...definition, remedy: { ...remedy, edits } };
    if (!remedyState(applied, { fix, params }).runs) return 'none';
    const isLimited = remedyWrites(applied).some((write) => write.type === type && isNewOnly(applied, write));
    return isLimited ? 'new' : 'all';
  }
}
