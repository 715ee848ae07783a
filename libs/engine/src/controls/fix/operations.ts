import {
  attr,
  call,
  constantOf,
  index,
  itemNamed,
  loop,
  named,
  negation,
  object,
  tuple,
  variable,
  type Code,
} from '../code/code';
import { isSameCode } from '../code/one-line';
import { childrenOf } from '../code/traverse';

/** What an edit does to an argument's expression. Doing it twice is doing it once. */
export interface Operation {
  apply(current: Code): Code;
  /** What is sure of the result, whatever it was applied to. */
  readonly outcome: Code;
}

/** Stands for a value of which nothing is known. */
export const ANYTHING = named('var.anything');

export const setTo = (value: Code): Operation => ({ apply: () => value, outcome: value });

/** The first operand of the first operand, and so on: where each form below keeps what it was applied to. */
function operandOf(code: Code, depth: number): Code {
  const [first] = childrenOf(code);
  return first && depth > 0 ? operandOf(first, depth - 1) : code;
}

const orEmpty = (list: Code): Code => call('coalesce', list, tuple([]));
const union = (parts: readonly Code[]): Code => call('distinct', call('flatten', tuple(parts)));

export function addEntries(entries: readonly Code[]): Operation {
  const joined = (items: readonly Code[]): Code[] => [
    ...items,
    ...entries.filter((entry) => !items.some((item) => isSameCode(item, entry))),
  ];
  const apply = (current: Code): Code => {
    if (constantOf(current) === null) return tuple(entries);
    if (current.kind === 'tuple' && current.items.every(({ kind }) => kind === 'literal'))
      return tuple(joined(current.items));
    const parts = childrenOf(operandOf(current, 2));
    return union(joined(isSameCode(union(parts), current) ? parts : [orEmpty(current)]));
  };
  return { apply, outcome: tuple([...entries, ANYTHING]) };
}

export function removeEntries(entries: readonly Code[]): Operation {
  const [valueName, entry] = ['entry', variable('entry')];
  const condition = negation(call('contains', tuple(entries), entry));
  const filtered = (list: Code) => loop({ valueName, collection: orEmpty(list), value: entry, condition });
  const apply = (current: Code): Code => {
    if (current.kind === 'tuple' && current.items.every(({ kind }) => kind === 'literal'))
      return tuple(current.items.filter((item) => !entries.some((gone) => isSameCode(gone, item))));
    const isDone = constantOf(current) === null || isSameCode(filtered(operandOf(current, 2)), current);
    return isDone ? current : filtered(current);
  };
  return { apply, outcome: ANYTHING };
}

const VERSION = ['Version', '2012-10-17'] as const;
const policyOf = (statements: Code): Code => call('jsonencode', object([VERSION, ['Statement', statements]]));

export function addStatement(statement: Code): Operation {
  // The loop names the document, whose expression may be long.
  const extended = (json: Code): Code => {
    const policy = variable('policy');
    const statements = call('flatten', tuple([call('try', attr(policy, 'Statement'), tuple([])), statement]));
    const value = call('merge', object([VERSION]), policy, object([['Statement', statements]]));
    const collection = tuple([call('jsondecode', call('coalesce', json, '{}'))]);
    return call('jsonencode', index(loop({ valueName: 'policy', collection, value }), 0));
  };
  const apply = (current: Code): Code => {
    if (constantOf(current) === null) return policyOf(tuple([statement]));
    if (isSameCode(extended(operandOf(current, 6)), current)) return current;
    return inWrittenPolicy(current, statement) ?? extended(current);
  };
  return { apply, outcome: policyOf(tuple([statement, ANYTHING])) };
}

/** `jsonencode({ Statement = [...] })`, with one more in its list. */
function inWrittenPolicy(json: Code, statement: Code): Code | undefined {
  const policy = json.kind === 'call' && json.name === 'jsonencode' ? json.args[0] : undefined;
  const list = policy?.kind === 'object' ? itemNamed(policy, 'Statement') : undefined;
  if (policy?.kind !== 'object' || list?.kind !== 'tuple') return undefined;
  if (list.items.some((item) => isSameCode(item, statement))) return json;
  const longer = tuple([...list.items, statement]);
  return call('jsonencode', object(policy.items.map(({ key, value }) => [key, value === list ? longer : value])));
}
