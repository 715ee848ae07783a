import type { ModuleCall } from '../plan';
import { childKey } from './addresses';
import { listAt, objectAt, own, textAt, type JsonObject } from './json';

/** What a plan's `configuration` says of one module. It has no locals and no `dynamic` blocks. */
export interface ConfiguredModule {
  /** Resources, data sources and calls, by the address that code uses for them. */
  readonly blocks: ReadonlyMap<string, JsonObject>;
  readonly variables: unknown;
  readonly outputs: unknown;
}

export interface Configuration {
  /** By module key. */
  readonly modules: ReadonlyMap<string, ConfiguredModule>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  readonly providers: unknown;
}

export function readConfiguration(json: unknown): Configuration {
  const { root_module: root, provider_config: providers } = objectAt(json, 'configuration');
  const modules = new Map<string, ConfiguredModule>();
  const calls = new Map<string, ModuleCall>();
  const pending: [key: string, module: unknown][] = root === undefined ? [] : [['', root]];
  for (const [key, module] of pending) {
    const {
      resources,
      module_calls: called,
      variables,
      outputs,
    } = objectAt(module, 'a module in configuration');
    const blocks = new Map<string, JsonObject>();
    for (const item of listAt(resources, 'resources in configuration')) {
      const resource = objectAt(item, 'a resource in configuration');
      blocks.set(textAt(resource.address, "a resource's address in configuration"), resource);
    }
    for (const [name, item] of Object.entries(objectAt(called, 'module_calls in configuration'))) {
      const call = objectAt(item, 'a call in configuration');
      const version = own(call, 'version_constraint');
      const source = textAt(call.source ?? '', "a call's source in configuration");
      blocks.set(`module.${name}`, call);
      calls.set(childKey(key, name), { source, ...(typeof version === 'string' && { version }) });
      pending.push([childKey(key, name), call.module]);
    }
    modules.set(key, { blocks, variables, outputs });
  }
  return { modules, calls, providers };
}
