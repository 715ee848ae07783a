import { type Block, findAttribute, quote, sourceOf } from '@forkless/hcl';
import { addressOf, stringArgument } from '../module/declared-block';
import { LABEL_COUNTS } from '../module/language-schema';
import type { TopBlock } from '../module/top-block';
import type { RuleEdit } from '../rules/rule-definition';
import { bodyEdits, itemsOf } from './body-edits';
import type { BlockDifference } from './compare-packages';
import type { Operation } from './edit-group';
import { IDENTIFIED_BY, isMerged } from './package-code';
import { codeOf, lineEdits, type Piece, tidied } from './pieces';

const pieceOf = ({ doc, block }: TopBlock): Piece<Block> => ({ doc, syntax: block });

function identityOf({ doc, block }: TopBlock): string | undefined {
  const name = IDENTIFIED_BY[block.type];
  const attribute = findAttribute(block.body, name ?? '');
  return attribute && `${name} == ${codeOf({ doc, syntax: attribute.value })}`;
}

export function titleOf({ before, after }: BlockDifference): string {
  const top = before[0] ?? after[0];
  if (!top) return '';
  const identity = identityOf(top)?.replace(' ==', '');
  return `${addressOf(top.block)}${identity ? ` ${identity}` : ''} in ${top.file}`;
}

function matchOf(top: TopBlock, dir: string): RuleEdit['match'] {
  const { type, labels, body } = top.block;
  const [label, name] = labels;
  const alias = stringArgument(body, 'alias');
  const where =
    type === 'provider' ? `alias == ${alias === undefined ? 'null' : quote(alias)}` : identityOf(top);
  return { [type]: label ?? true, ...(name && { name }), ...(where && { where }), dir };
}

/** With the comment that stands right above it. */
function withComment({ doc, block }: TopBlock): string {
  const previous = doc.body.blocks[doc.body.blocks.indexOf(block) - 1];
  const above = doc.text
    .slice(previous?.lineEnd ?? 0, block.start)
    .split('\n')
    .slice(0, -1);
  const comments = above.slice(above.findLastIndex((line) => !/^\s*(#|\/\/)(?!.*\*\/)/.test(line)) + 1);
  return `${tidied([...comments, sourceOf(doc, block)].join('\n'))}\n`;
}

/** Undefined where edits of the block cannot say it. `asLines` swaps its lines, whatever they hold. */
export function blockEdits(
  { dir, before, after }: BlockDifference,
  asLines: boolean,
): RuleEdit[] | undefined {
  const [old, current] = [before[0], after[0]];
  const { type = '', labels = [] } = (old ?? current)?.block ?? {};
  if (LABEL_COUNTS.get(type) !== labels.length) return undefined;
  if (!old)
    return asLines
      ? undefined
      : after.map((top) => ({ match: { dir }, add_block: { hcl: withComment(top) } }));

  const isSingle = before.length === 1 && after.length <= 1;
  const byItems = (): Operation[] | undefined => {
    if (!isMerged(type) && !isSingle) return undefined;
    if (!isMerged(type) && !current) return [{ remove: { expect: `${codeOf(pieceOf(old))}\n` } }];
    return bodyEdits([], type, before.map(pieceOf).flatMap(itemsOf), after.map(pieceOf).flatMap(itemsOf));
  };
  const operations =
    (asLines ? undefined : byItems()) ??
    (isSingle && current ? lineEdits([], pieceOf(old), pieceOf(current)) : undefined);
  return operations?.map((operation) => ({ match: matchOf(old, dir), ...operation }));
}
