import { textLines } from '../lines/lines';
import type { PackageFile, PackageFiles } from '../model/package-files';
import { fileDigest, isText, plainText } from '../module/file-content';
import { type Operation, sizeOf } from './edit-group';
import { replacementsBetween } from './line-edits';

const hasMarks = ({ content }: PackageFile): boolean =>
  isText(content) && Buffer.byteLength(plainText(content)) < content.length;

/** Whether a checkout or an editor gave the fork's files CRLF or a byte order mark, which its new files then owe to it too. */
export const isResaved = (upstream: PackageFiles, fork: PackageFiles): boolean =>
  [...fork].some(([path, file]) => {
    const before = upstream.get(path);
    return before && before !== file && hasMarks(file) && !hasMarks(before);
  });

/** `asWhole` writes the file anew, where swapping lines would do. */
export function fileEdits(
  before: PackageFile | undefined,
  after: PackageFile | undefined,
  { asWhole, resaved }: { asWhole: boolean; resaved: boolean },
): Operation[] {
  const expect = before ? fileDigest(before.content) : null;
  if (!after) return expect ? [{ remove: { expect } }] : [];
  const { content, executable } = after;
  const mode = executable === (before?.executable ?? false) ? undefined : { executable };
  const modeEdits = mode ? [{ write: mode }] : [];
  if (expect === fileDigest(content)) return modeEdits;
  if (!isText(content))
    return [{ write: { expect, ...mode, base64: Buffer.from(content).toString('base64') } }];

  const keepsMarks = !resaved || (before && hasMarks(before));
  const whole = [
    { write: { expect, ...mode, text: keepsMarks ? Buffer.from(content).toString() : plainText(content) } },
  ];
  if (asWhole || !before || !isText(before.content)) return whole;
  const lines = replacementsBetween(textLines(plainText(before.content)), textLines(plainText(content)));
  const edits = lines && [...lines.map((replace) => ({ replace })), ...modeEdits];
  // Lines carry to another version more often, so they may cost more.
  return edits && sizeOf(edits) < 2 * sizeOf(whole) ? edits : whole;
}
