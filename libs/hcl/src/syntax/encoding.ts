// A byte that is not UTF-8 stands in text as a lone surrogate, U+DC00 plus the byte, which no UTF-8 decodes to.
const STRAY_BASE = 0xdc00;
const STRAY_BYTES = /([\uDC80-\uDCFF]+)/u;
// A character of UTF-8 as RFC 3629 has it, or else one byte.
const CHARACTER_OR_BYTE =
  /(?:[\xC2-\xDF]|\xE0[\xA0-\xBF]|\xED[\x80-\x9F]|(?:[\xE1-\xEC\xEE\xEF]|\xF0[\x90-\xBF]|[\xF1-\xF3][\x80-\xBF]|\xF4[\x80-\x8F])[\x80-\xBF])[\x80-\xBF]|[\x80-\xFF]/g;
const STRAY_SEQUENCE =
  /[\uDCC0-\uDCDF][\uDC80-\uDCBF]|[\uDCE0-\uDCEF][\uDC80-\uDCBF]{2}|[\uDCF0-\uDCF7][\uDC80-\uDCBF]{3}/gu;

export const NOT_UTF8 = 'The file is not saved as UTF-8, which only its comments can do without';

const asStray = (byte: string): string => String.fromCharCode(STRAY_BASE + byte.charCodeAt(0));

/** A file's text, from which `encodeSource` gives the same bytes back, whether or not they are UTF-8. */
export function decodeSource(content: Uint8Array): string {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const text = bytes.toString();
  if (!text.includes('\uFFFD')) return text;
  return bytes
    .toString('latin1')
    .replace(CHARACTER_OR_BYTE, (found, at: number) =>
      found.length > 1 ? bytes.toString('utf8', at, at + found.length) : asStray(found),
    );
}

export function encodeSource(text: string): Buffer {
  // Latin-1 keeps the low byte of each code unit.
  return Buffer.concat(
    text.split(STRAY_BYTES).map((part, i) => Buffer.from(part, i % 2 ? 'latin1' : 'utf8')),
  );
}

/** Source text for people and for JSON, with U+FFFD for each byte that is not UTF-8. */
export const readable = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD');

/** Where a string has a byte that HCL's scanner refuses, or -1. It takes whatever has the shape of UTF-8. */
export function indexOfBadByte(text: string): number {
  if (!STRAY_BYTES.test(text)) return -1;
  return text.replace(STRAY_SEQUENCE, (found) => ' '.repeat(found.length)).search(STRAY_BYTES);
}
