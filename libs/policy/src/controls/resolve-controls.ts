import type { ControlLayers, ControlSettingsConfig, PolicyControl } from '@forkless/model';
import { sortedSet } from '../library';
import type { ControlCatalog, ControlChoice, FrameworkControls, FrozenBaseline } from '../model';
import { baselineSteps, frozenRemedy, isListed, isOriginal } from './baseline-steps';
import { assertChoice } from './check-choice';
import { settle } from './settle';
import { liveMembers, overridesFor, saysSomething, stepsOf } from './steps';

export interface ControlsQuestion {
  readonly catalog: ControlCatalog;
  /** The host's framework, or those of `forkless patch`. */
  readonly frameworks: readonly FrameworkControls[];
  readonly choice: ControlChoice;
  readonly baseline?: FrozenBaseline | null;
  readonly ruleset?: ControlSettingsConfig;
  readonly module?: string;
  readonly teams?: readonly string[];
}

export interface ResolvedControl {
  readonly control: Omit<PolicyControl, 'leftOut'>;
  /** To leave it out takes a waiver. */
  readonly required: boolean;
}

/** The controls of one build, by id, each with its settings. */
export function resolveControls(question: ControlsQuestion): ResolvedControl[] {
  const { catalog, frameworks, choice, baseline = null, ruleset = {}, module = null, teams = [] } = question;
  const single = [...(baseline?.config.controls ?? []), ...(choice.controls ?? [])];
  const all = [...(baseline?.frozen.frameworks ?? []), ...frameworks];
  const ids = sortedSet([...single, ...all.flatMap(({ controls }) => controls)]);
  assertChoice(catalog, choice, ids);
  const ofBaseline = overridesFor(baseline?.config ?? {}, module, teams);
  const ofRuleset = overridesFor(ruleset, module, teams);
  const params = new Map(Object.entries(choice.params ?? {}));

  return ids.map((id) => {
    const known = catalog.controls.get(id);
    // The build refuses a control that this Forkless lacks, unless a waiver leaves it out.
    if (!known) return { control: { id }, required: baseline !== null && isListed(baseline, id) };
    const remedy = frozenRemedy(baseline, id) ?? known.remedy;
    const held = baseline ? baselineSteps(baseline, ofBaseline, known) : [];
    const layers: ControlLayers = {
      joined: !single.includes(id) && !isOriginal(id, all),
      // One that joined is not, until the Baseline says something of it: a source that passed still does.
      required: baseline !== null && isListed(baseline, id) && held.length > 0,
      baseline: held,
      caller: [
        { mode: ruleset.control_mode, fix: ruleset.fix || undefined },
        ...stepsOf(ofRuleset, { ...known, remedy }, liveMembers(catalog)),
        { mode: choice.mode, fix: choice.fix, params: params.get(id) },
      ].filter(saysSomething),
    };
    const settings = settle(layers, remedy, []);
    const scoped = [...layers.baseline, ...layers.caller].filter(({ modules }) => modules);
    const mayFix = remedy && (settings.fix || scoped.some(({ fix }) => fix));
    const definition = catalog.ownControls?.get(id);
    return {
      control: {
        id,
        ...(definition && { definition }),
        ...settings,
        ...(mayFix && { remedy }),
        ...(scoped.length > 0 && { layers }),
      },
      required: layers.required,
    };
  });
}
