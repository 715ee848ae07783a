import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';

export const isText = (content: Uint8Array): boolean => isUtf8(content) && !content.includes(0);

/** A text file without what an editor or a checkout may add: a byte order mark, and CRLF line ends. */
export const plainText = (content: Uint8Array): string =>
  new TextDecoder().decode(content).replaceAll('\r\n', '\n');

/** What an edit's `expect` says of a file. */
export const fileDigest = (content: Uint8Array): string =>
  `sha256:${createHash('sha256')
    .update(isText(content) ? plainText(content) : content)
    .digest('hex')}`;
