import { attr, call, index, loop, object, tuple, variable, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { childrenOf, firstOperand } from '../code/traverse';

const VERSION = ['Version', '2012-10-17'] as const;

export const policyOf = (statements: readonly Code[]): Code =>
  call('jsonencode', object([VERSION, ['Statement', tuple(statements)]]));

/** Any policy, or none, with one more statement. The loop names the policy, whose expression may be long. */
export function withStatement(json: Code, statement: Code): Code {
  const policy = variable('policy');
  const statements = call('flatten', tuple([call('try', attr(policy, 'Statement'), tuple([])), statement]));
  const value = call('merge', object([VERSION]), policy, object([['Statement', statements]]));
  const collection = tuple([call('jsondecode', call('coalesce', json, '{}'))]);
  return call('jsonencode', index(loop({ valueName: 'policy', collection, value }), 0));
}

/** What `withStatement` made this code of. Undefined for any other code. */
export function addedStatement(code: Code): { json: Code; statement: Code } | undefined {
  const made = firstOperand(code, 2);
  if (made.kind !== 'for') return undefined;
  const last = (node: Code): Code => childrenOf(node).at(-1) ?? node;
  const [json, statement] = [firstOperand(made, 4), last(last(last(last(made.value))))];
  return isSameCode(withStatement(json, statement), code) ? { json, statement } : undefined;
}
