import { PlanError } from '../plan';
import { isJsonList, isJsonObject, own, SHOW_COMMAND, type JsonObject } from './json';

const PLAN_MEMBERS = ['planned_values', 'resource_changes', 'configuration', 'errored'];

/** The JSON, if `show -json` wrote it, and whether it is a plan's or a state's. */
export function shownJson(json: unknown): { json: JsonObject; isPlan: boolean } {
  if (own(isJsonList(json) ? json[0] : json, '@level') !== undefined) {
    throw new PlanError(
      `This is the log that \`plan -json\` prints, not a plan. Run \`terraform plan -out PLANFILE\`, and then ${SHOW_COMMAND}.`,
    );
  }
  if (own(json, 'lineage') !== undefined && own(json, 'serial') !== undefined)
    throw new PlanError(
      'This is a state file as it is stored. Convert it with `terraform show -json STATEFILE > state.json`.',
    );
  const version = own(json, 'format_version');
  const major = typeof version === 'string' ? /^(\d+)\.\d+$/.exec(version)?.[1] : undefined;
  if (Number(major) > 1)
    throw new PlanError(
      'The plan has a newer `format_version` than this version of Forkless reads, which is 1.x. Upgrade Forkless.',
    );
  const members = isJsonObject(json) ? Object.keys(json) : [];
  const isPlan = members.some((name) => PLAN_MEMBERS.includes(name));
  if (
    !isJsonObject(json) ||
    major === undefined ||
    !(isPlan || members.includes('values') || members.every((name) => name.endsWith('_version')))
  )
    throw new PlanError(`This JSON is neither a plan nor a state. Write one with ${SHOW_COMMAND}.`);
  // Without a file, and in the wrong folder, `show` prints its version alone. That must not pass as a clean plan.
  if (members.length === 1)
    throw new PlanError(
      `This is what \`show -json\` prints where it finds no state. To judge a plan, name its file: ${SHOW_COMMAND}.`,
    );
  return { json, isPlan };
}
