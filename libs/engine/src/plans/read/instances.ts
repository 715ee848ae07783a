import type { PlannedResource } from '../plan';
import { callSteps, childKey, type InstanceKey } from './addresses';
import { isJsonObject, listAt, malformed, objectAt, textAt, type JsonObject } from './json';

/** One instance of a module, with what the plan has in it. */
export class PlannedModule {
  /** By the address of their block, such as `aws_vpc.this` or `data.aws_region.current`. */
  readonly blocks = new Map<string, Instance[]>();
  readonly calls = new Map<string, Map<InstanceKey, PlannedModule>>();

  constructor(
    readonly moduleKey = '',
    readonly call?: { readonly parent: PlannedModule; readonly name: string; readonly key: InstanceKey },
  ) {}

  child(name: string, key: InstanceKey): PlannedModule {
    const instances = this.calls.get(name) ?? new Map<InstanceKey, PlannedModule>();
    const child =
      instances.get(key) ?? new PlannedModule(childKey(this.moduleKey, name), { parent: this, name, key });
    this.calls.set(name, instances.set(key, child));
    return child;
  }
}

/** An instance of a resource or data source, with its values. These never leave the engine. */
export interface Instance extends PlannedResource {
  readonly module: PlannedModule;
  readonly block: string;
  readonly key: InstanceKey;
  readonly isData: boolean;
  /** Undefined where it will not exist. */
  readonly after: JsonObject | undefined;
  /** Has `true` where `after` lacks a value until the apply. */
  readonly unknown: unknown;
  /** Undefined where the apply leaves the live resource to itself. */
  readonly before: JsonObject | undefined;
}

const ACTIONS = new Set<unknown>(['no-op', 'create', 'read', 'update', 'delete', 'forget']);

/** Reads the instances of one plan or state into one tree of modules. */
export class InstanceReader {
  readonly root = new PlannedModule();
  /** OpenTofu names its own registry for providers. */
  isTofu = false;
  private readonly modules = new Map([['', this.root]]);

  /** `resource_changes`, less deposed objects. */
  changes(json: unknown): Instance[] {
    return listAt(json, 'resource_changes').flatMap((item, i) => {
      const place = `resource_changes[${i}]`;
      const entry = objectAt(item, place);
      if (entry.mode === 'ephemeral') return [];
      const { actions, before, after, after_unknown: unknown } = objectAt(entry.change, `${place}.change`);
      const steps = listAt(actions, `${place}.change.actions`);
      if (steps.length === 0 || !steps.every((step) => ACTIONS.has(step)))
        malformed(`${place}.change.actions`, 'a list of actions that this version of Forkless knows');
      if (entry.deposed) return [];
      const isNew = steps.includes('create');
      // A plan to destroy lists what is gone already as a no-op without values.
      const isGone =
        !isNew &&
        (steps.includes('delete') || steps.includes('forget') || (steps.includes('no-op') && after === null));
      if (!isGone && !isJsonObject(after) && unknown !== true)
        malformed(`${place}.change.after`, 'an object');
      return this.instance(entry, entry.module_address, place, {
        isNew,
        after: isGone ? undefined : objectAt(after, `${place}.change.after`),
        unknown,
        before: isJsonObject(before) && !steps.includes('forget') ? before : undefined,
      });
    });
  }

  /** A state's `values`. */
  values(json: unknown, place: string): Instance[] {
    const modules = [objectAt(objectAt(json, place).root_module, `${place}.root_module`)];
    const instances: Instance[] = [];
    for (const { address, resources, child_modules: children } of modules) {
      for (const child of listAt(children, `child_modules in ${place}`))
        modules.push(objectAt(child, `a module in ${place}`));
      for (const item of listAt(resources, `resources in ${place}`)) {
        const entry = objectAt(item, `a resource in ${place}`);
        if (entry.deposed_key) continue;
        const after = isJsonObject(entry.values)
          ? entry.values
          : malformed(`a resource's values in ${place}`, 'an object');
        instances.push(
          this.instance(entry, address, `${place}: resource`, {
            isNew: false,
            after,
            unknown: undefined,
            before: after,
          }),
        );
      }
    }
    return instances;
  }

  private instance(
    entry: JsonObject,
    moduleAddress: unknown,
    place: string,
    values: Pick<Instance, 'isNew' | 'after' | 'unknown' | 'before'>,
  ): Instance {
    const [type, name] = [textAt(entry.type, `${place}.type`), textAt(entry.name, `${place}.name`)];
    const { mode, index, provider_name: provider } = entry;
    if (mode !== 'managed' && mode !== 'data' && mode !== 'ephemeral')
      malformed(`${place}.mode`, '"managed" or "data"');
    this.isTofu ||= typeof provider === 'string' && provider.startsWith('registry.opentofu.org/');
    const module = this.moduleAt(textAt(moduleAddress ?? '', `${place}.module_address`), place);
    return {
      address: textAt(entry.address, `${place}.address`),
      type,
      name,
      moduleKey: module.moduleKey,
      module,
      block: mode === 'managed' ? `${type}.${name}` : `${mode}.${type}.${name}`,
      key: typeof index === 'string' || typeof index === 'number' ? index : undefined,
      isData: mode !== 'managed',
      ...values,
    };
  }

  private moduleAt(address: string, place: string): PlannedModule {
    const known = this.modules.get(address);
    if (known) return known;
    const steps = callSteps(address) ?? malformed(`${place}.module_address`, "a module's address");
    const module = steps.reduce((parent, { name, key }) => parent.child(name, key), this.root);
    this.modules.set(address, module);
    return module;
  }
}
