import type { ControlDefinition } from '../control-definition';
import type { ControlSettings } from '../control-settings';
import type { ModuleView, ResourceBlock } from '../module-view';
import type { Advice } from './advise';
import { listed } from './input-names';

export interface CheckSite {
  readonly module: ModuleView;
  /** The resource that holds the check. */
  readonly resource: ResourceBlock;
  readonly advice: Advice;
  /** The types of companion that could meet the check from outside the module. */
  readonly unseen?: readonly string[] | undefined;
}

/** Fixed text: no value goes into it, so none can leak. */
export function failureMessage(
  control: ControlDefinition,
  settings: ControlSettings,
  site: CheckSite,
  controlsUrl: string | undefined,
): string {
  const { address, target } = site.resource;
  // The client names the resource of a precondition, but not that of a warning.
  const problem = settings.mode === 'warn' ? `in ${address}, ${control.problem}.` : `${control.problem}.`;
  const danger = replacementNotice(control, target.type);
  const opening = danger ? `${danger} ${problem.charAt(0).toUpperCase()}${problem.slice(1)}` : problem;
  const sentences = [
    `Control '${control.id}': ${opening}`,
    inputSentence(control, settings, site),
    control.fix,
  ];
  if (site.unseen?.length) sentences.push(elsewhereSentence(site.unseen));
  if (controlsUrl !== undefined) sentences.push(`See ${controlsUrl}/${control.id}`);
  return sentences.join(' ');
}

export function elsewhereSentence(types: readonly string[]): string {
  const names = types.map((type) => `\`${type}\``).join(' or ');
  return `The module cannot see any ${names} that is made outside it. If one exists elsewhere, declare that: set the control's parameter \`elsewhere\` to true, in the Baseline's or a ruleset's \`control_overrides\`.`;
}

/** What must be said before any advice that would replace a live resource. */
export function replacementNotice(
  { replaces, instead }: ControlDefinition,
  type: string,
): string | undefined {
  const paths = replaces?.[type]?.map((path) => `\`${path}\``).join(' or ');
  const advice = instead ?? 'Make a new one, and move to that.';
  return (
    paths &&
    `changing ${paths} can replace the resource if it exists already. Instead: ${advice} A waiver can cover it until then.`
  );
}

function inputSentence(
  control: ControlDefinition,
  { fix }: ControlSettings,
  { module, advice }: CheckSite,
): string {
  const { inputs, together, directInputs } = advice;
  const ways = `ask for a waiver, or ${control.remedy && !fix ? 'switch `fix` on' : 'add a rule that sets it'}`;
  if (inputs.length === 0) {
    if (directInputs.length === 0) return `No module input leads here: ${ways}.`;
    return `Only a direct call of ${module.dir} has an input for it: ${listed(directInputs)}. Otherwise ${ways}.`;
  }
  const own = `Module input: ${listed(inputs)}${together ? ', together' : ''}.`;
  if (directInputs.length === 0 || listed(directInputs) === listed(inputs)) return own;
  return `${own} In a direct call of ${module.dir}: ${listed(directInputs)}.`;
}
