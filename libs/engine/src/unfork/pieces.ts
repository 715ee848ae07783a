import { format, type HclFile, type Item, type Range, readable, sourceOf } from '@forkless/hcl';
import { codeLines } from '../lines/lines';
import { formatPath, type Path } from '../paths';
import type { Operation } from './edit-group';
import { replacementsBetween } from './line-edits';

/** Syntax, with the text that its offsets are into. */
export interface Piece<Syntax extends Range = Item> {
  readonly doc: HclFile;
  readonly syntax: Syntax;
}

/** As a rule holds it: laid out from the left edge, and with plain line ends. */
export const tidied = (code: string): string =>
  format(`${readable(code).replaceAll('\r\n', '\n')}\n`).trimEnd();

export const codeOf = ({ doc, syntax }: Piece<Range>): string => tidied(sourceOf(doc, syntax));

/** YAML has its own spelling for these. */
export function valueOf(piece: Piece<Range>): string | number | boolean {
  const code = codeOf(piece);
  return /^(true|false|0|[1-9]\d{0,8})$/.test(code) ? (JSON.parse(code) as number | boolean) : code;
}

/** The edits that swap lines of an argument or block. An empty path names the matched block. */
export function lineEdits(path: Path, before: Piece, after: Piece): Operation[] | undefined {
  const [old, current] = [codeLines(before.doc.text, before.syntax), codeLines(after.doc.text, after.syntax)];
  return replacementsBetween(old, current)?.map((replacement) => ({
    replace: { ...(path.length > 0 && { path: formatPath(path) }), ...replacement },
  }));
}
