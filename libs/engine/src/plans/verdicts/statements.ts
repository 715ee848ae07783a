import type { PolicyFormat } from '../../model/provider-knowledge';
import { entriesOf, fieldOf, listOf, type Item } from '../values/collections';
import { isFields, oneOf, OneOf, type Value } from '../values/value';

type Clauses = PolicyFormat['clauses'];

/** A document's item, in which a condition can read the map of clauses as blocks. */
export function asStatement(item: Value, clauses: Clauses): Value {
  if (item instanceof OneOf) return oneOf(item.options.map((option) => asStatement(option, clauses)));
  if (!isFields(item)) return item;
  let rows: Value | undefined;
  return {
    keys: () => item.keys(),
    get: (name) =>
      name === clauses.block
        ? (rows ??= rowsOf(fieldOf(item, clauses.field), clauses.columns))
        : item.get(name),
  };
}

function rowsOf(map: Value, [outer, inner, values]: Clauses['columns']): Value {
  if (map instanceof OneOf) return oneOf(map.options.map((option) => rowsOf(option, [outer, inner, values])));
  const rows = entriesOf(map).flatMap((operator) =>
    entriesOf(operator.value).map(({ key, value, isSure }): Item => {
      const row = new Map([
        [outer, operator.key],
        [inner, key],
        [values, value],
      ]);
      return { value: row, isSure: isSure && operator.isSure };
    }),
  );
  return listOf(rows);
}
