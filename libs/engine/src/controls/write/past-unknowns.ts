import { call, conditional, type Code } from '../code/code';
import { oneLine } from '../code/one-line';
import { mapChildren } from '../code/traverse';

/** The collection is written twice, so a long one stays as it is. */
const MAX_LENGTH = 100;

/**
 * `try(blocks, [])` is unknown if any value in the blocks is, such as the ARN of a new key, and the client would warn
 * a compliant caller of that. A loop over it gives the same answers behind `can(length(blocks))`, which is known.
 */
export function seeingPastUnknowns(given: Code): Code {
  const code = mapChildren(given, seeingPastUnknowns);
  if (code.kind !== 'call' || !['anytrue', 'contains'].includes(code.name)) return code;
  const [answers, ...rest] = code.args;
  const collection = answers?.kind === 'for' && triedCollection(answers.collection);
  if (!collection) return code;
  const unwrapped = { ...code, args: [{ ...answers, collection }, ...rest] };
  return conditional(call('can', call('length', collection)), unwrapped, false);
}

function triedCollection(code: Code): Code | undefined {
  if (code.kind !== 'call' || code.name !== 'try' || code.expands || code.args.length !== 2) return undefined;
  const [tried, fallback] = code.args;
  const isEmpty = (fallback?.kind === 'tuple' || fallback?.kind === 'object') && fallback.items.length === 0;
  return isEmpty && tried && oneLine(tried).length <= MAX_LENGTH ? tried : undefined;
}
