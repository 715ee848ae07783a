import type { ProviderKnowledge } from './provider-knowledge';

export type SchemaNode =
  | {
      readonly kind: 'attribute';
      readonly type: 'primitive' | 'map' | 'list' | 'set' | 'object';
      readonly writable: boolean;
      readonly required?: boolean;
    }
  | {
      readonly kind: 'block';
      readonly nesting: 'single' | 'list' | 'set' | 'map';
      /** 1 for a list or set block that may be written only once. */
      readonly maxItems?: number;
      readonly children: Readonly<Record<string, SchemaNode>>;
    };

/** What the providers' own schemas say of their resource types. */
export interface ProviderSchemas {
  /** The type's arguments and nested blocks, or undefined for a type that is not known. */
  resource(type: string): Readonly<Record<string, SchemaNode>> | undefined;
  /** Whether the type would belong to a provider whose schema is known. */
  covers?(type: string): boolean;
  readonly knowledge?: ProviderKnowledge;
}
