import {
  codeKey,
  isIdentifier,
  parse,
  quote,
  sourceOf,
  spliceText,
  walkBody,
  type Block,
  type HclFile,
  type Splice,
} from '@forkless/hcl';
import { EditError } from '../errors';
import { LABEL_COUNTS } from '../module/language-schema';
import { addressOf } from '../module/declared-block';
import { tidyExpression } from './set-path';

export interface NewBlock {
  /** With the comments above it. */
  readonly code: string;
  /** Equal for blocks that differ only in layout. */
  readonly key: string;
  readonly kind: string;
  readonly address: string;
  /** What it declares that a module may declare only once. */
  readonly names: readonly string[];
}

export function splitBlocks(text: string): NewBlock[] {
  const file = parse(`${text}\n`);
  const { blocks, attributes } = file.body;
  if (blocks.length === 0 || attributes.length > 0)
    throw new EditError('give one or more blocks, and no arguments outside them');
  return blocks.map((block, i) => {
    if (LABEL_COUNTS.get(block.type) !== block.labels.length) {
      throw new EditError(
        `a module cannot hold a "${block.type}" block with ${block.labels.length} labels. Correct its first line`,
      );
    }
    const label = block.labels.find((each) => !isIdentifier(each));
    if (label !== undefined)
      throw new EditError(`${quote(label.slice(0, 100))} is no valid name. Use letters, digits, "_" and "-"`);
    const code = tidyBlock(file, block);
    const comments = file.text.slice(blocks[i - 1]?.lineEnd ?? 0, block.start).trimStart();
    return {
      code: comments + code,
      key: codeKey(code),
      kind: block.type,
      address: addressOf(block),
      names: declaredNames(block),
    };
  });
}

export function blockKey(doc: HclFile, block: Block): string {
  return codeKey(tidyBlock(doc, block));
}

export function declaredNames(block: Block): string[] {
  if (block.type === 'locals') return block.body.attributes.map(({ name }) => `local.${name}`);
  if (block.type === 'terraform') {
    // A module has one backend, whatever its label, but a provider_meta for each provider.
    return block.body.blocks.map(({ type, labels }) =>
      ['terraform', type, ...(type === 'provider_meta' ? labels : [])].join('.'),
    );
  }
  return block.labels.length > 0 ? [addressOf(block)] : [];
}

/** With what `terraform fmt` does beyond layout: labels in quotes, and no `"${x}"` for `x`. */
function tidyBlock(file: HclFile, block: Block): string {
  const splices: Splice[] = [];
  walkBody(block.body, ({ value }) => {
    if (value.kind === 'template')
      splices.push({ start: value.start, end: value.end, text: tidyExpression(sourceOf(file, value)) });
  });
  const { start } = block.body;
  const shifted = splices.map((splice) => ({
    ...splice,
    start: splice.start - start,
    end: splice.end - start,
  }));
  return `${[block.type, ...block.labels.map(quote)].join(' ')} {${spliceText(sourceOf(file, block.body), shifted)}}`;
}
