import type { ProviderKnowledge } from '../../model/provider-knowledge';
import type { SchemaNode } from '../../model/provider-schemas';
import { valueAt, fieldOf, itemsOf, lazyFields, listOf, type Item } from '../values/collections';
import { decoded } from '../values/documents';
import { Encoded, isFields, Listing, Unknown, type Value } from '../values/value';

/** Only resources have schemas here. This says that the statements keep their order. */
export const documentNode = ({ policies }: ProviderKnowledge): SchemaNode => ({
  kind: 'block',
  nesting: 'single',
  children: { [policies.statement]: { kind: 'block', nesting: 'list', children: {} } },
});

/** The JSON that a policy's data source will give, though it is read only during the apply. */
export function builtDocument(body: Value, { policies, plans }: ProviderKnowledge): Value {
  const { id, overrides } = plans.documents;
  const merged = (names: readonly string[]): Item[] =>
    names
      .flatMap((name) => itemsOf(fieldOf(body, name)))
      .flatMap(({ value, isSure }) => itemsOf(fieldOf(decoded(value) ?? null, 'Statement'), isSure));

  function statement(block: Value): Value {
    if (!isFields(block)) return block;
    return lazyFields(
      () => [id.field, ...Object.keys(policies.fields)],
      (name) => {
        if (name === id.field) return fieldOf(block, id.path);
        if (name === policies.clauses.field) return clausesOf(fieldOf(block, policies.clauses.block));
        const field = Object.hasOwn(policies.fields, name) ? policies.fields[name] : undefined;
        return field && (valueAt(block, field.path) || (field.default ?? null));
      },
    );
  }

  function clausesOf(blocks: Value): Value {
    const [operator, key, values] = policies.clauses.columns;
    return new Listing(
      itemsOf(blocks).map(({ value, isSure }) => ({
        key: fieldOf(value, operator),
        value: new Listing([{ key: fieldOf(value, key), value: fieldOf(value, values), isSure: true }]),
        isSure,
      })),
    );
  }

  const statements = [
    ...merged(policies.merges.filter((name) => !overrides.includes(name))),
    ...itemsOf(fieldOf(body, policies.statement)).map((item) => ({ ...item, value: statement(item.value) })),
    ...merged(overrides),
  ];
  return new Encoded(new Map([['Statement', listOf(withoutReplaced(statements, id.field))]]));
}

function withoutReplaced(statements: readonly Item[], field: string): Item[] {
  const later = new Map<Value, boolean>();
  return statements
    .toReversed()
    .flatMap(({ value, isSure }) => {
      const id = fieldOf(value, field);
      if (!id || id instanceof Unknown) return [{ value, isSure }];
      const isReplaced = later.get(id);
      later.set(id, isReplaced === true || isSure);
      return isReplaced ? [] : [{ value, isSure: isSure && isReplaced === undefined }];
    })
    .reverse();
}
