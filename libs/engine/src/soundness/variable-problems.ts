import { findAttribute, literalValue, objectKey, sourceOf, type Expression } from '@forkless/hcl';
import type { DeclaredBlock } from '../module/declared-block';
import { childValue } from '../operations/site';

const RESERVED = ['source', 'version', 'providers', 'count', 'for_each', 'lifecycle', 'depends_on', 'locals'];
const KEYWORDS = ['string', 'number', 'bool', 'any', 'list', 'map'];

export const isBool = (value: Expression): boolean => /^(true|false)$/.test(String(literalValue(value)));

/** What is wrong with a variable's name, type or default. */
export function variableProblem(target: DeclaredBlock): string | undefined {
  if (RESERVED.includes(target.name))
    return `a variable cannot be named "${target.name}". Give it another name`;
  const [type, value, nullable] = ['type', 'default', 'nullable'].map(
    (name) => findAttribute(target.layerFor(name).block.body, name)?.value,
  );
  if (type && !isType(type)) return 'its type is none. Write one such as list(string), without quotes';
  if (!value) return undefined;
  const literal = literalValue(value);
  if (literal === null && nullable && literalValue(nullable) === false)
    return 'its default cannot be null, since it is not nullable. Give another';
  const written = sourceOf(target.layerFor('default').doc, value);
  if (type && nameOf(type) === 'string' && typeof literal === 'number' && written !== String(literal))
    return `its default ${written} would become "${literal}". Write it as text: '"${written}"'`;
  return type && misfit(value, type, 'its default');
}

const nameOf = (type: Expression): string => ('name' in type ? type.name : '');

function isType(type: Expression): boolean {
  if (type.kind === 'parens') return isType(type.inner);
  if (type.kind === 'variable') return KEYWORDS.includes(type.name);
  const [inner] = type.kind === 'call' ? type.args : [];
  if (inner?.kind === 'object')
    return nameOf(type) === 'object' && inner.items.every(({ value }) => isType(value));
  if (inner?.kind === 'tuple') return nameOf(type) === 'tuple' && inner.items.every(isType);
  return inner !== undefined && ['list', 'set', 'map', 'optional'].includes(nameOf(type)) && isType(inner);
}

/** Judges only what is written out. */
function misfit(value: Expression, type: Expression, what: string): string | undefined {
  const literal = literalValue(value);
  if (literal === null || (literal === undefined && value.kind !== 'tuple' && value.kind !== 'object'))
    return undefined;
  const must = (shape: string) => `${what} must be ${shape}. Give it one`;
  const first = (problems: (string | undefined)[]) => problems.find(Boolean);
  const [inner] = type.kind === 'call' ? type.args : [];
  switch (nameOf(type)) {
    case 'optional':
      return inner && misfit(value, inner, what);
    case 'string':
      return literal === undefined ? must('a string') : undefined;
    case 'number':
      return literal === '' || Number.isNaN(Number(String(literal))) ? must('a number') : undefined;
    case 'bool':
      return isBool(value) ? undefined : must('a bool');
    case 'list':
    case 'set':
    case 'tuple':
      if (value.kind !== 'tuple') return must('a list');
      return inner && first(value.items.map((item) => misfit(item, inner, `an item of ${what}`)));
    case 'map':
      if (value.kind !== 'object') return must('a map');
      return inner && first(value.items.map((item) => misfit(item.value, inner, `a value in ${what}`)));
    case 'object':
      if (value.kind !== 'object') return must('an object');
      return first(
        (inner?.kind === 'object' ? inner.items : []).map((field) => {
          const key = objectKey(field) ?? '';
          const given = childValue(value, key);
          if (given) return misfit(given, field.value, `"${key}" of ${what}`);
          return nameOf(field.value) === 'optional' ? undefined : `${what} lacks "${key}". Add it`;
        }),
      );
    default:
      return undefined;
  }
}
