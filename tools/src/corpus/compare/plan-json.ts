/** A plan's JSON, read here without the engine, so that a fault of the engine's reader cannot hide itself. */
export type Values = Record<string, unknown>;

export interface PlannedModule {
  resources?: { address: string; name: string; type: string; index?: unknown }[];
  child_modules?: PlannedModule[];
}

export interface PlanJson {
  planned_values: { root_module: PlannedModule };
  resource_changes: {
    address: string;
    module_address?: string;
    mode: string;
    type: string;
    name: string;
    change: { after: Values | null; after_unknown: Values };
  }[];
  configuration: {
    root_module: {
      resources?: { address: string; expressions?: Values }[];
      module_calls?: Record<string, { expressions?: Values }>;
    };
  };
}

export const UNKNOWN = Symbol('known after apply');

export interface Resource {
  readonly address: string;
  /** The module instance's address, or '' in the root. */
  readonly module: string;
  readonly type: string;
  readonly name: string;
  /** The value at a path such as `rule.0.status`. It is `UNKNOWN` there, and below, if the plan does not know it. */
  at(path: string): unknown;
}

export function resourcesOf(plan: PlanJson): Resource[] {
  const walk = (values: unknown, path: string): unknown =>
    path.split('.').reduce((value, key) => (value === true ? true : (value as Values | null)?.[key]), values);
  return plan.resource_changes
    .filter(({ mode }) => mode === 'managed')
    .map(({ address, module_address: module = '', type, name, change }) => ({
      address,
      module,
      type,
      name,
      at: (path) =>
        walk(change.after_unknown, path) === true ? UNKNOWN : (walk(change.after, path) ?? null),
    }));
}

/** The arguments of a root resource as they are written. Trivy reads them only for one without `count` or `for_each`. */
export const rootExpressions = (plan: PlanJson, address: string): Values =>
  plan.configuration.root_module.resources?.find((resource) => resource.address === address)?.expressions ??
  {};
