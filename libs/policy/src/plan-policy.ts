import type { PolicyControl } from '@forkless/model';
import { assertGranted } from './controls/assert-granted';
import { resolveControls } from './controls/resolve-controls';
import { compareText, enforcedLibrary, sortedSet } from './library';
import type { ApprovedWaiver, ControlChoice, OrganizationPolicy } from './model';
import { unknownName } from './nearest';
import { PolicyRefusal } from './refusal';
import { coversTeams } from './teams';

/** Stands for the module of a resource that is in no registry module: only a glob for every module fits it. */
export const NO_MODULE = Array<string>(3).fill('*'.repeat(65)).join('/');

interface PlanQuestion {
  readonly organization: Pick<OrganizationPolicy, 'library' | 'baseline' | 'waivers'>;
  /** Labels. They add to the Baseline's, as a framework's host does. */
  readonly frameworks: readonly string[];
  readonly choice: ControlChoice;
  readonly teams: readonly string[];
  readonly now: Date;
}

interface PlanPolicy {
  readonly frameworks: string[];
  /** A plan holds many modules: `controlIn` gives the settings in each. */
  readonly controls: PolicyControl[];
  /** No source line asks for one here, so each counts as an automatic one does. */
  readonly waivers: ApprovedWaiver[];
}

/** What `forkless check` holds a plan to. */
export function resolvePlanPolicy({ organization, choice, teams, now, ...asked }: PlanQuestion): PlanPolicy {
  const { baseline } = organization;
  const catalog = enforcedLibrary(organization);
  const frameworks = asked.frameworks.map((label) => {
    const framework = catalog.frameworks.get(label);
    if (framework) return framework;
    const message = unknownName('framework', label, catalog.frameworks.keys());
    throw new PolicyRefusal('invalid_request', message, 'frameworks');
  });
  const controlsUnder = (chosen: ControlChoice): PolicyControl[] =>
    resolveControls({ catalog, frameworks, choice: chosen, baseline, teams }).map(({ control }) => ({
      ...control,
      leftOut: null,
    }));
  const controls = controlsUnder(choice);
  assertGranted(choice, controls, () => controlsUnder({ ...choice, mode: undefined }));
  const ids = new Set(controls.map(({ id }) => id));
  return {
    frameworks: sortedSet([...(baseline?.frozen.frameworks ?? []), ...frameworks].map(({ label }) => label)),
    controls,
    waivers: organization.waivers
      .filter(
        (waiver) => ids.has(waiver.target) && waiver.expiresAt > now && coversTeams(waiver.teams, teams),
      )
      .sort((a, b) => b.expiresAt.getTime() - a.expiresAt.getTime() || compareText(a.id, b.id)),
  };
}
