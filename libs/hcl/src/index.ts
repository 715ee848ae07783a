export {
  appendBlock,
  gapAfter,
  insertBlock,
  removeItem,
  replaceExpression,
  setAttribute,
} from './edit/body-edits';
export { appendElements, insertElements, removeElement, setObjectKey } from './edit/collection-edits';
export { format } from './edit/format';
export { asLines, embeddable, eolAt, indentAt, indentUnit } from './edit/layout';
export { applySplices, linesOf, spliceText, type Splice } from './edit/splice';
export { isIdentifier, quote, quoteFragment, toKey, toLiteral } from './literals';
export { meaningOf } from './meaning';
export {
  codeKey,
  findAttribute,
  findBlocks,
  literalValue,
  objectKey,
  sameCode,
  sourceOf,
  tokenKey,
} from './query';
export type * from './syntax/ast';
export { decodeSource, encodeSource, readable } from './syntax/encoding';
export { tokenize, type Token } from './syntax/lexer';
export { parse, parseExpression } from './syntax/parse';
export { PRECEDENCE } from './syntax/parse-expression';
export { HclSyntaxError, positionAt } from './syntax/syntax-error';
export { MAX_NESTING } from './syntax/token-reader';
export { references, traversalOf, walk, walkBody, type Reference, type Step } from './walk';
