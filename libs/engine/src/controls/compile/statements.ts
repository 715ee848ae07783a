import type { PolicyFormat } from '../../model/provider-knowledge';
import { attr, call, loop, NULL, object, tuple, variable, type Code, type CodeOf } from '../code/code';
import { collect, descend, valueScope, type ArgumentScope, type Group } from './scope';

type Columns = PolicyFormat['clauses']['columns'];

// A statement is written as a block or as JSON. Conditions read both by the same names.

export function blockStatement(block: ArgumentScope, { fields, clauses }: PolicyFormat): ArgumentScope {
  return {
    nested: (name) => (name === clauses.block ? block.nested(name) : []),
    argument(name) {
      const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
      const blocks = (field?.path ?? name).split('.');
      const last = blocks.pop() ?? '';
      if (blocks.length > 0) return collect(descend(block, blocks), (scope) => scope.argument(last));
      const code = block.argument(last);
      return field?.default === undefined ? code : call('coalesce', code ?? NULL, field.default);
    },
  };
}

export function jsonStatement(json: ArgumentScope, { clauses }: PolicyFormat): ArgumentScope {
  return {
    ...json,
    nested: (name) =>
      name === clauses.block
        ? clausesIn(json.argument(clauses.field) ?? NULL, clauses.columns)
        : json.nested(name),
  };
}

const isObject = (code: Code): code is CodeOf<'object'> => code.kind === 'object';

function clausesIn(map: Code, [outer, inner, values]: Columns): Group[] {
  const clause = (outerKey: Code, innerKey: Code, value: Code): Code =>
    object([
      [outer, outerKey],
      [inner, innerKey],
      [values, value],
    ]);
  if (map.kind === 'literal') return [];
  if (isObject(map) && map.items.every(({ value }) => isObject(value))) {
    return map.items.flatMap(({ key, value }) =>
      (isObject(value) ? value.items : []).map((item) => ({
        wrappers: [],
        scope: valueScope(clause(key, item.key, item.value)),
      })),
    );
  }
  const row = loop({
    keyName: 'key',
    valueName: 'value',
    collection: variable('pairs'),
    value: clause(variable('operator'), variable('key'), variable('value')),
  });
  const rows = loop({ keyName: 'operator', valueName: 'pairs', collection: map, value: row });
  return [
    {
      wrappers: [{ name: 'clause', over: call('try', call('flatten', rows), tuple([])) }],
      scope: { argument: (name) => attr(variable('clause'), name), nested: () => [] },
    },
  ];
}
