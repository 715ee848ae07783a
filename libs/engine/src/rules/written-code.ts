import { type Block, parse, parseExpression } from '@forkless/hcl';
import { EditError } from '../errors';
import { nestedType } from '../module/block-meaning';
import { type NestedBlock, splitPlace } from '../operations/add-nested';
import type { Written } from '../operations/expectations';
import { passes } from '../operations/site';
import { conditionIn, type Path } from '../paths';
import { selectorTests } from '../selectors';
import { inField } from './field-error';
import type { PlaceholderScope } from './placeholders';
import { renderBlocks, renderCode } from './render-code';
import type { RuleEdit } from './rule-definition';

const BLOCK_START = /^\s*[\w-]+(?:[ \t]+(?:[\w-]+|"[^"\n]*"))*[ \t]*\{/;

export const writtenValue = (code: string): Written => ({ code, syntax: parseExpression(code) });

function writtenBlock(code: string): Written & { syntax: Block } {
  const [syntax, ...others] = parse(`${code}\n`).body.items;
  if (syntax?.kind !== 'block' || others.length > 0)
    throw new EditError('give one block, and nothing outside it');
  return { code: code.trim(), syntax };
}

export const writtenCode = (code: string): Written =>
  (BLOCK_START.test(code) ? writtenBlock : writtenValue)(code);

export function renderSelector(template: string, scope: PlaceholderScope): string {
  const condition = renderCode(template, scope);
  selectorTests(condition);
  return condition;
}

export function nestedBlockOf(
  { hcl, before, expect }: NonNullable<RuleEdit['add_nested']>,
  given: Path,
  scope: PlaceholderScope,
): NestedBlock {
  const block = inField(['add_nested', 'hcl'], () => writtenBlock(renderBlocks(hcl, scope)));
  const type = nestedType(block.syntax);
  const path = given.length > 0 ? given : [type];
  inField(['add_nested', 'path'], () => {
    const [named, selector] = splitPlace(path).own;
    const condition = conditionIn(selector);
    if (named !== type) throw new EditError(`the path says where the new block is, so end it with "${type}"`);
    if (condition !== undefined && !passes(block.syntax, selectorTests(condition)))
      throw new EditError(`the new block does not have ${condition}. Correct one of them`);
  });
  return {
    path,
    block,
    before: before && inField(['add_nested', 'before'], () => renderSelector(before, scope)),
    isAlone: expect === null,
  };
}
