import { call, constantOf, loop, negation, tuple, variable, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { childrenOf, firstOperand } from '../code/traverse';
import { anyOf, not, type Formula } from '../compile/formula';
import type { Condition } from '../condition';
import { choice } from './plain';

const NONE = tuple([]);
const orEmpty = (list: Code): Code => call('coalesce', list, NONE);
const isSpelledOut = (code: Code): boolean =>
  constantOf(code) === null || (code.kind === 'tuple' && code.items.every(({ kind }) => kind === 'literal'));

/** A list, and what remedies add to it: entries, and lists that are empty for some instances. */
interface Lengthened {
  readonly base: Code;
  readonly added: readonly Code[];
}

function listOf({ base, added }: Lengthened): Code {
  const hasEntry = added.some(({ kind }) => kind !== 'conditional');
  if (isSpelledOut(base) && added.every(({ kind }) => kind === 'literal'))
    return tuple([...childrenOf(base), ...added]);
  const union = call(
    'distinct',
    call(
      'flatten',
      tuple([isSpelledOut(base) && constantOf(base) !== null ? base : orEmpty(base), ...added]),
    ),
  );
  // Where nothing is added, a list that was not set stays so.
  return hasEntry ? union : call('try', call('coalescelist', union), base);
}

/** Takes apart what `listOf` makes, so that several remedies share one list. */
function partsOf(code: Code): Lengthened {
  for (const depth of [2, 4]) {
    const [first, ...added] = childrenOf(firstOperand(code, depth));
    const parts = first && { base: first.kind === 'call' ? firstOperand(first, 1) : first, added };
    if (parts && added.length > 0 && isSameCode(listOf(parts), code)) return parts;
  }
  return { base: code, added: [] };
}

export function lengthened(list: Code, more: readonly Code[]): Code {
  const { base, added } = partsOf(list);
  const present = [...added, ...(base.kind === 'tuple' ? base.items : [])];
  const missing = more.filter((part) => !present.some((other) => isSameCode(other, part)));
  return missing.length > 0 ? listOf({ base, added: [...added, ...missing] }) : list;
}

interface ListEdit {
  readonly where: Formula;
  readonly operation: { readonly entries?: readonly Code[] };
}

/** The list after edits that all add to it. Undefined if one does anything else. */
export function withEntries(
  list: Code,
  edits: readonly ListEdit[],
  spared: Formula,
  asked: readonly Condition[],
  keeps: (list: Code) => Formula,
): Code | undefined {
  if (edits.some(({ operation }) => !operation.entries)) return undefined;
  const entries = edits.flatMap(({ operation }) => operation.entries ?? []);
  // A list that passes has these entries already, and adding them again changes nothing.
  const isHarmless =
    asked.every((test) => 'includes' in test) &&
    entries.every((entry) => asked.some((test) => 'includes' in test && test.includes === constantOf(entry)));
  const stays = anyOf([spared, !isHarmless && keeps(partsOf(list).base)]);
  const parts = edits.flatMap(({ where, operation }) => {
    const part = choice(
      anyOf([edits.length === 1 && stays, not(where)]),
      NONE,
      tuple(operation.entries ?? []),
    );
    return part.kind === 'tuple' ? part.items : [part];
  });
  if (stays === true) return list;
  const isGrouped = edits.length > 1 && stays !== false;
  return lengthened(list, isGrouped ? [choice(stays, NONE, call('flatten', tuple(parts)))] : parts);
}

export function shortened(list: Code, entries: readonly Code[]): Code {
  const [valueName, entry] = ['entry', variable('entry')];
  const condition = negation(call('contains', tuple(entries), entry));
  const filtered = (base: Code) => loop({ valueName, collection: orEmpty(base), value: entry, condition });
  if (constantOf(list) === null || isSameCode(filtered(firstOperand(list, 2)), list)) return list;
  if (!isSpelledOut(list)) return filtered(list);
  return tuple(childrenOf(list).filter((item) => !entries.some((gone) => isSameCode(gone, item))));
}
