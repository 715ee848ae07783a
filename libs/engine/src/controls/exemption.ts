import { type Condition, isPolicyTest, type Test } from './condition';

/** Whether the test itself says what an unset argument means. */
export const speaksOfUnset = (test: Test): boolean => 'set' in test || 'default' in test;

/**
 * A waiver's `where`, as an exemption. In a control, an unset argument is "false", "0" and "not in the list". That
 * must not waive a resource, so here each test also needs its argument, and `every` needs a block.
 */
export function asExemption(where: Condition, holds = true): Condition {
  if ('not' in where) return asExemption(where.not, !holds);
  if ('all' in where || 'any' in where) {
    const parts = ('all' in where ? where.all : where.any).map((part) => asExemption(part, holds));
    return 'all' in where === holds ? { all: parts } : { any: parts };
  }
  const wanted = holds ? where : { not: where };
  if ('companion' in where || 'uses' in where || isPolicyTest(where)) return wanted;
  if ('path' in where) {
    const { path } = where;
    const isThere = 'min_items' in where ? { path, min_items: 1 } : { path, set: true };
    return speaksOfUnset(where) ? wanted : { all: [isThere, wanted] };
  }
  const path = 'some' in where ? where.some : where.every;
  const has = where.has && asExemption(where.has, holds);
  return 'some' in where === holds ? { some: path, has } : { all: [{ some: path }, { every: path, has }] };
}
