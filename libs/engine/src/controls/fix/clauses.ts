import type { Condition } from '../condition';

/** The same condition, with `not` around single tests alone. The functions below take this form. */
export function normalized(condition: Condition, holds = true): Condition {
  if ('not' in condition) return normalized(condition.not, !holds);
  if ('all' in condition || 'any' in condition) {
    const parts = partsOf(condition).map((part) => normalized(part, holds));
    return 'all' in condition === holds ? { all: parts } : { any: parts };
  }
  if (('some' in condition || 'every' in condition) && condition.has && condition.json === undefined) {
    const [path, has] = [pathOf(condition).join('.'), normalized(condition.has, holds)];
    return 'every' in condition === holds ? { every: path, has } : { some: path, has };
  }
  return holds ? condition : { not: condition };
}

const partsOf = (condition: Condition): readonly Condition[] =>
  'all' in condition ? condition.all : 'any' in condition ? condition.any : [];

/** What a single test is about: a path, or the type of a companion. */
function pathOf(test: Condition): string[] {
  if ('not' in test) return pathOf(test.not);
  if ('companion' in test) return [test.companion];
  const path = 'path' in test ? test.path : 'some' in test ? test.some : 'every' in test ? test.every : '';
  return path.split('.');
}

export function testsOf(condition: Condition): Condition[] {
  const parts = partsOf(condition);
  return parts.length > 0 ? parts.flatMap(testsOf) : [condition];
}

/** The single tests of a condition that are about the argument, block or companion `name`. */
export const testsOn = (condition: Condition | undefined, name: string): Condition[] =>
  condition ? testsOf(condition).filter((test) => pathOf(test)[0] === name) : [];

const isAllOn = (condition: Condition, name: string): boolean =>
  testsOn(condition, name).length === testsOf(condition).length;

/** The condition with each single test replaced, or left out. */
function mapTests(
  condition: Condition,
  map: (test: Condition) => Condition | undefined,
): Condition | undefined {
  if (partsOf(condition).length === 0) return map(condition);
  const parts = partsOf(condition).flatMap((part) => mapTests(part, map) ?? []);
  return parts.length < 2 ? parts[0] : 'all' in condition ? { all: parts } : { any: parts };
}

/** What a condition asks of `name`, with whatever would do in its place. Undefined where it asks nothing. */
export function clauseOn(condition: Condition | undefined, name: string): Condition | undefined {
  if (!condition || testsOn(condition, name).length === 0) return undefined;
  // Beside a side that asks of `name` alone, the others are ways around it, and each counts only as a whole.
  if ('any' in condition && condition.any.some((part) => isAllOn(part, name))) return condition;
  if ('all' in condition) return { all: condition.all.flatMap((part) => clauseOn(part, name) ?? []) };
  return 'any' in condition ? { any: condition.any.map((part) => clauseOn(part, name) ?? part) } : condition;
}

/** Whether it lets `name` stay unset where something else decides, as Valkey does encryption. */
const leavesUnset = (condition: Condition, name: string): boolean =>
  'all' in condition && testsOn(condition, name).some((test) => 'set' in test && !test.set);

/** A clause's alternatives that leave `name` unset, and the clause without them. */
export function splitByUnset(clause: Condition, name: string): { unset: Condition[]; rest: Condition } {
  if (!('any' in clause)) return { unset: [], rest: clause };
  const unset = clause.any.filter((part) => leavesUnset(part, name));
  return { unset, rest: { any: clause.any.filter((part) => !unset.includes(part)) } };
}

/** The condition without the alternatives that need a resource of a type which the module lacks. */
export function withoutUnused(condition: Condition, hasType: (type: string) => boolean): Condition {
  if (!('any' in condition)) return condition;
  const isUnused = (part: Condition): boolean =>
    'all' in part ? part.all.some(isUnused) : 'uses' in part && !hasType(part.uses);
  const [first, ...others] = condition.any.filter((part) => !isUnused(part));
  return first && others.length > 0 ? { any: [first, ...others] } : (first ?? condition);
}

/** What meets a clause although its tests on `name` fail. */
export function alternativesTo(clause: Condition, name: string): Condition | undefined {
  if (testsOn(clause, name).length === 0) return clause;
  const parts = partsOf(clause).flatMap((part) => alternativesTo(part, name) ?? []);
  if ('all' in clause) return parts.length === clause.all.length ? { all: parts } : undefined;
  return parts.length > 0 ? { any: parts } : undefined;
}

/** A clause without its alternatives. */
export const onlyOn = (clause: Condition, name: string): Condition | undefined =>
  mapTests(clause, (test) => testsOn(test, name)[0]);

/** A condition without its tests on what `other` tests too. */
export const apartFrom = (condition: Condition, other: Condition): Condition | undefined =>
  mapTests(condition, (test) => (testsOn(other, pathOf(test)[0] ?? '').length > 0 ? undefined : test));

/** What a clause asks of one block or companion `name`, in that one's own terms. */
export function inside(
  clause: Condition,
  name: string,
  applies: (asked: Condition) => boolean = () => true,
): Condition | undefined {
  return mapTests(clause, (test) => {
    const asked = pathOf(test)[0] === name ? stepInto(test) : undefined;
    return asked && applies(asked) ? asked : undefined;
  });
}

function stepInto(test: Condition): Condition | undefined {
  const rest = pathOf(test).slice(1).join('.');
  if ('not' in test) return rest ? { not: stepInto(test.not) ?? test.not } : undefined;
  if (!rest) return 'has' in test && test.has ? normalized(test.has) : undefined;
  if ('path' in test) return { ...test, path: rest };
  return 'some' in test ? { ...test, some: rest } : { ...test, every: rest };
}
