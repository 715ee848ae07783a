import type { ProviderSchemas, SchemaNode } from '../model/provider-schemas';

/** What a block may hold. An open one may also hold what is not listed. */
export interface BodySchema {
  readonly children: Readonly<Record<string, SchemaNode>>;
  readonly open: boolean;
}

/** The kinds of top-level block, and how many labels each takes. */
export const LABEL_COUNTS = new Map<string, number>([
  ...['resource', 'data', 'ephemeral'].map((kind) => [kind, 2] as const),
  ...['provider', 'variable', 'output', 'module', 'check'].map((kind) => [kind, 1] as const),
  ...['terraform', 'locals', 'moved', 'import', 'removed'].map((kind) => [kind, 0] as const),
]);

export const NO_PROVIDER_SCHEMAS: ProviderSchemas = { resource: () => undefined };

const attribute = (type: 'primitive' | 'list' | 'object'): SchemaNode => ({
  kind: 'attribute',
  type,
  writable: true,
});
const [scalar, list, anything] = [attribute('primitive'), attribute('list'), attribute('object')];
const required: SchemaNode = { kind: 'attribute', type: 'object', writable: true, required: true };
const one = (children = {}): SchemaNode => ({ kind: 'block', nesting: 'single', children });
const many = (children = {}): SchemaNode => ({ kind: 'block', nesting: 'list', children });

const checks = many({ condition: required, error_message: required });
const conditions = { precondition: checks, postcondition: checks, enabled: scalar };
const meta = { count: scalar, for_each: anything, depends_on: list };
const dataMeta = { ...meta, provider: scalar, lifecycle: one(conditions) };
const described = { description: scalar, sensitive: scalar, ephemeral: scalar, deprecated: scalar };

const LANGUAGE = new Map(
  Object.entries<BodySchema['children']>({
    resource: {
      ...dataMeta,
      lifecycle: one({
        ...conditions,
        create_before_destroy: scalar,
        prevent_destroy: scalar,
        ignore_changes: list,
        replace_triggered_by: list,
        action_trigger: many(),
      }),
      provisioner: many(),
      connection: one(),
    },
    data: dataMeta,
    ephemeral: dataMeta,
    module: { ...meta, source: required, version: scalar, providers: anything },
    provider: { alias: scalar, version: scalar },
    variable: { ...described, type: scalar, default: anything, nullable: scalar, validation: checks },
    check: { assert: checks },
    output: { ...described, value: required, depends_on: list, precondition: checks },
    terraform: {
      required_version: scalar,
      experiments: list,
      required_providers: one(),
      backend: one(),
      cloud: one(),
      encryption: one(),
      provider_meta: many(),
    },
  }),
);
const CLOSED_KINDS = new Set(['variable', 'output', 'terraform']);

/** What the language allows in a top-level block, with what its provider does where that is known. */
export function schemaOf(kind: string, type: string, schemas: ProviderSchemas): BodySchema {
  const own = LANGUAGE.get(kind) ?? {};
  const provided = kind === 'resource' ? schemas.resource(type) : undefined;
  if (provided === undefined) return { children: own, open: !CLOSED_KINDS.has(kind) };
  let schema = merged.get(provided);
  if (!schema) merged.set(provided, (schema = { children: { ...provided, ...own }, open: false }));
  return schema;
}

const merged = new WeakMap<object, BodySchema>();

export function isMetaArgument(name: string): boolean {
  return Object.hasOwn(LANGUAGE.get('resource') ?? {}, name);
}

export function childOf({ children }: BodySchema, name: string): SchemaNode | undefined {
  return Object.hasOwn(children, name) ? children[name] : undefined;
}

export function bodyOf(node: SchemaNode | undefined): BodySchema {
  const children = node?.kind === 'block' ? node.children : {};
  return { children, open: Object.keys(children).length === 0 };
}
