import { append, lazy } from '../maps';
import { PlanError, type ModuleReader, type Plan } from '../plan';
import { ModuleCodes } from '../source/module-codes';
import { readConfiguration } from './configuration';
import { contents } from './contents';
import { incompletenessOf } from './incompleteness';
import { InstanceReader } from './instances';
import { malformed, objectAt, own, SHOW_COMMAND } from './json';
import { shownJson } from './shown-json';

/**
 * Reads what `show -json` writes of a plan or a state. OpenTofu's JSON shows a block that `enabled` switched off
 * just like one that `-target` left out, so the source is asked about those.
 */
export function readPlan(input: unknown, readerOf?: (plan: Pick<Plan, 'calls'>) => ModuleReader): Plan {
  const { json, isPlan } = shownJson(input);
  const reader = new InstanceReader();
  const configuration = readConfiguration(json.configuration);
  const changes = isPlan ? reader.changes(json.resource_changes) : reader.values(json.values, 'values');
  const planned =
    own(own(json.planned_values, 'root_module'), 'resources') ??
    own(own(json.planned_values, 'root_module'), 'child_modules');
  if (planned && changes.length === 0 && !json.prior_state) malformed('resource_changes', 'there');
  const changed = new Set(changes.map(({ address }) => address));
  const untouched = reader
    .values(objectAt(json.prior_state, 'prior_state').values, 'prior_state.values')
    .filter(({ address }) => !changed.has(address));
  const codes = lazy(() => {
    const readModule = readerOf?.(configuration) ?? (() => undefined);
    return new ModuleCodes(
      { configuration, isTofu: reader.isTofu },
      { readModule, schemas: { resource: () => undefined } },
    );
  });
  const hasSwitch = (key: string, address: string): boolean =>
    ['count', 'for_each'].some((name) => {
      const code = codes().of(key).source?.view.scope(address)?.argument(name);
      return code && code.kind !== 'literal';
    });
  const incomplete = isPlan ? incompletenessOf(json, { configuration, changes, untouched, hasSwitch }) : [];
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
