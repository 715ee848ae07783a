import type { SchemaBody } from '@forkless/catalog';
import type { SchemaNode } from '@forkless/engine';

type Nesting = 'single' | 'group' | 'list' | 'set' | 'map';
type AttributeType = Extract<SchemaNode, { kind: 'attribute' }>['type'];

interface ClientAttribute {
  readonly type?: string | readonly [string, unknown];
  readonly nested_type?: { readonly nesting_mode: Nesting };
  readonly optional?: boolean;
  readonly required?: boolean;
}

/** A block as `terraform providers schema -json` prints it. */
export interface ClientBlock {
  readonly attributes?: Readonly<Record<string, ClientAttribute>>;
  readonly block_types?: Readonly<
    Record<string, { nesting_mode: Nesting; max_items?: number; block: ClientBlock }>
  >;
}

function typeOf({ type, nested_type }: ClientAttribute): AttributeType {
  if (type === 'string' || type === 'number' || type === 'bool') return 'primitive';
  const shape = nested_type?.nesting_mode ?? (typeof type === 'string' ? type : type?.[0]);
  return shape === 'list' || shape === 'set' || shape === 'map' ? shape : 'object';
}

export function toSchemaBody(block: ClientBlock): SchemaBody {
  const body: Record<string, SchemaNode> = {};
  for (const [name, attribute] of Object.entries(block.attributes ?? {})) {
    const writable = attribute.optional === true || attribute.required === true;
    body[name] = { kind: 'attribute', type: typeOf(attribute), writable, required: attribute.required };
  }
  for (const [name, nested] of Object.entries(block.block_types ?? {})) {
    const nesting = nested.nesting_mode === 'group' ? 'single' : nested.nesting_mode;
    body[name] = { kind: 'block', nesting, maxItems: nested.max_items, children: toSchemaBody(nested.block) };
  }
  return body;
}
