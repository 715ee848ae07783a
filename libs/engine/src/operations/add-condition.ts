import {
  appendBlock,
  findAttribute,
  findBlocks,
  parseExpression,
  quote,
  references,
  sourceOf,
  type Expression,
} from '@forkless/hcl';
import { EditError } from '../errors';
import { stringArgument, type DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import type { Path } from '../paths';
import { asOperand } from './read-path';
import { sameExpression } from './set-path';

const IN_LIFECYCLE = new Set(['resource', 'data', 'ephemeral']);

export function conditionPath(kind: string): Path {
  if (IN_LIFECYCLE.has(kind)) return ['lifecycle', 'precondition'];
  return [kind === 'variable' ? 'validation' : 'precondition'];
}

/** Adds a precondition or, to a variable, a validation. Clients refuse either in an override file. */
export function addCondition(target: DeclaredBlock, condition: string, message: string): TopBlock[] {
  const { base, kind } = target;
  const { doc, block } = base;
  const type = conditionPath(kind).at(-1) ?? '';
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

function mayBeBool(expression: Expression): boolean {
  if (expression.kind === 'literal') return typeof expression.value === 'boolean';
  if ('operator' in expression) return !'+-*/%'.includes(expression.operator);
  return !['template', 'tuple', 'object', 'for'].includes(expression.kind);
}

/** Clients refuse a condition that refers to nothing, and a validation that ignores its variable. */
function acceptedCondition({ kind, name, address }: DeclaredBlock, code: string): string {
  const expression = parseExpression(code);
  if (!mayBeBool(expression))
    throw new EditError(
      'the condition is neither true nor false. Write a comparison, without quotes around it',
    );
  const found = references(expression);
  if (kind !== 'variable') return found.length > 0 ? code : `path.module != "" && ${asOperand(code)}`;
  if (found.some(({ steps }) => steps[0]?.value === 'var' && steps[1]?.value === name)) return code;
  throw new EditError(`a validation must refer to ${address}. Use {{ block.address }} in the condition`);
}
