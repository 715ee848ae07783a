import { PlanError, type Plan } from '../plan';
import { append } from '../maps';
import { readConfiguration, type Configuration } from './configuration';
import { incompletenessOf } from './incompleteness';
import { InstanceReader, type Instance } from './instances';
import { isJsonList, isJsonObject, objectAt, own, SHOW_COMMAND, type JsonObject } from './json';

export interface PlanContents {
  /** Managed instances that will exist, by address. */
  readonly instances: ReadonlyMap<string, Instance>;
  readonly deleted: readonly Instance[];
  readonly configuration: Configuration;
  readonly variables: unknown;
  readonly isWhole: boolean;
  readonly isTofu: boolean;
}

/** Values stay apart from the plan, so that no caller can print or send one by accident. */
const contents = new WeakMap<Plan, PlanContents>();

export function contentsOf(plan: Plan): PlanContents {
  const found = contents.get(plan);
  if (!found) throw new Error('Only a plan from readPlan can be judged');
  return found;
}

/** Reads what `show -json` writes of a plan or a state. */
export function readPlan(input: unknown): Plan {
  const json = shownJson(input);
  const isPlan = ['planned_values', 'resource_changes', 'configuration', 'errored'].some(
    (name) => name in json,
  );
  const reader = new InstanceReader();
  const configuration = readConfiguration(json.configuration);
  const changes = isPlan ? reader.changes(json.resource_changes) : reader.values(json.values, 'values');
  const changed = new Set(changes.map(({ address }) => address));
  const untouched = reader
    .values(objectAt(json.prior_state, 'prior_state').values, 'prior_state.values')
    .filter(({ address }) => !changed.has(address));
  const incomplete = isPlan ? incompletenessOf(json, { configuration, changes, untouched }) : [];
  // What a targeted plan leaves out stays as it is. What an error or a deferral left out was still to change.
  const stays = incomplete.every((cause) => cause === 'targeted');
  const existing = [...changes, ...untouched.filter(({ isData }) => isData || stays)].filter(
    ({ after }) => after,
  );
  for (const instance of existing) append(instance.module.blocks, instance.block, instance);

  const managed = existing.filter(({ isData }) => !isData);
  const plan: Plan = {
    kind: isPlan ? 'plan' : 'state',
    timestamp: typeof json.timestamp === 'string' ? json.timestamp : undefined,
    incomplete,
    resources: managed.map(({ address, type, name, moduleKey, isNew }) => ({
      address,
      type,
      name,
      moduleKey,
      isNew,
    })),
    calls: configuration.calls,
  };
  const instances = new Map(managed.map((instance) => [instance.address, instance]));
  if (instances.size < managed.length)
    throw new PlanError(
      `The plan is damaged: it lists an address twice. Write it again with ${SHOW_COMMAND}.`,
    );
  contents.set(plan, {
    instances,
    deleted: changes.filter(({ after, isData }) => !after && !isData),
    configuration,
    variables: json.variables,
    isWhole: incomplete.length === 0,
    isTofu: reader.isTofu,
  });
  return plan;
}

const SHOWN = ['planned_values', 'resource_changes', 'configuration', 'errored', 'values'];

function shownJson(json: unknown): JsonObject {
  if (own(isJsonList(json) ? json[0] : json, '@level') !== undefined) {
    throw new PlanError(
      `This is the log that \`plan -json\` prints, not a plan. Run \`terraform plan -out PLANFILE\`, and then ${SHOW_COMMAND}.`,
    );
  }
  if (own(json, 'lineage') !== undefined && own(json, 'serial') !== undefined)
    throw new PlanError(
      'This is a state file as it is stored. Convert it with `terraform show -json STATEFILE > state.json`.',
    );
  const major = /^(\d+)\.\d+$/.exec(
    String(typeof own(json, 'format_version') === 'string' && own(json, 'format_version')),
  )?.[1];
  // An empty state is its versions alone. Other commands' JSON, such as that of `validate`, has other members.
  const isShown = (members: string[]) =>
    members.some((name) => SHOWN.includes(name)) ||
    members.every((name) => name.endsWith('_version') || name === 'checks');
  if (!isJsonObject(json) || major === undefined || !isShown(Object.keys(json)))
    throw new PlanError(`This JSON is neither a plan nor a state. Write one with ${SHOW_COMMAND}.`);
  if (Number(major) > 1)
    throw new PlanError(
      'The plan has a newer `format_version` than this version of Forkless reads, which is 1.x. Upgrade Forkless.',
    );
  return json;
}
