import { call, constantOf, itemNamed, named, object, tuple, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { addedStatement, policyOf, withStatement } from '../compile/added-statement';
import { lengthened, shortened } from './lists';

/** What an edit does to an argument's expression. Doing it twice is doing it once. */
export interface Operation {
  apply(current: Code): Code;
  /** What is sure of the result, whatever it was applied to. */
  readonly outcome: Code;
  /** What it adds, if it adds to a list. */
  readonly entries?: readonly Code[];
}

/** Stands for a value of which nothing is known. */
export const ANYTHING = named('var.anything');

export const setTo = (value: Code): Operation => ({ apply: () => value, outcome: value });

export const addEntries = (entries: readonly Code[]): Operation => ({
  apply: (list) => lengthened(list, entries),
  outcome: tuple([...entries, ANYTHING]),
  entries,
});

export const removeEntries = (entries: readonly Code[]): Operation => ({
  apply: (list) => shortened(list, entries),
  outcome: ANYTHING,
});

export function addStatement(statement: Code): Operation {
  const has = (json: Code): boolean => {
    const added = addedStatement(json);
    return !!added && (isSameCode(added.statement, statement) || has(added.json));
  };
  const apply = (json: Code): Code => {
    if (constantOf(json) === null) return policyOf([statement]);
    return has(json) ? json : (inWrittenPolicy(json, statement) ?? withStatement(json, statement));
  };
  return { apply, outcome: policyOf([statement, ANYTHING]) };
}

/** `jsonencode({ Statement = [...] })`, with one more in its list. */
function inWrittenPolicy(json: Code, statement: Code): Code | undefined {
  const policy = json.kind === 'call' && json.name === 'jsonencode' ? json.args[0] : undefined;
  const list = policy?.kind === 'object' ? itemNamed(policy, 'Statement') : undefined;
  if (policy?.kind !== 'object' || list?.kind !== 'tuple') return undefined;
  if (list.items.some((item) => isSameCode(item, statement))) return json;
  const longer = tuple([...list.items, statement]);
  return call(
    'jsonencode',
    object(policy.items.map(({ key, value }) => [key, value === list ? longer : value])),
  );
}
