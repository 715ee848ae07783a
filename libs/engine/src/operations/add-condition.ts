import {
  appendBlock,
  findAttribute,
  findBlocks,
  parseExpression,
  quote,
  references,
  sourceOf,
} from '@forkless/hcl';
import { EditError } from '../errors';
import { stringArgument, type Target } from '../module/target';
import type { TopBlock } from '../module/top-block';
import { asOperand } from './read-path';
import { sameExpression } from './set-path';

const IN_LIFECYCLE = new Set(['resource', 'data', 'ephemeral']);

/** Adds a precondition or, to a variable, a validation. Clients refuse either in an override file. */
export function addCondition(target: Target, condition: string, message: string): TopBlock[] {
  const { base, kind } = target;
  const { doc, block } = base;
  const type = kind === 'variable' ? 'validation' : 'precondition';
  const code = acceptedCondition(target, condition);
  const parent = IN_LIFECYCLE.has(kind) ? findBlocks(block.body, 'lifecycle')[0] : block;
  const present = (parent ? findBlocks(parent.body, type) : []).some(({ body }) => {
    const existing = findAttribute(body, 'condition');
    const sameMessage = stringArgument(body, 'error_message') === message;
    return sameMessage && existing !== undefined && sameExpression(sourceOf(doc, existing.value), code);
  });
  if (present) return [];
  const check = `${type} {\ncondition = ${code}\nerror_message = ${quote(message)}\n}`;
  base.edit(parent ? appendBlock(doc, parent, check) : appendBlock(doc, block, `lifecycle {\n${check}\n}`));
  return [base];
}

/** Clients refuse a condition that refers to nothing, and a validation that ignores its variable. */
function acceptedCondition({ kind, name, address }: Target, code: string): string {
  const found = references(parseExpression(code));
  if (kind !== 'variable') return found.length > 0 ? code : `path.module != "" && ${asOperand(code)}`;
  if (found.some(({ steps }) => steps[0]?.value === 'var' && steps[1]?.value === name)) return code;
  throw new EditError(`a validation must refer to ${address}. Use {{ block.address }} in the condition`);
}
