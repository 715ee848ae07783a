import picocolors from 'picocolors';

/** Colour for a terminal only, so that a pipe or a CI log gets plain text. */
export function colors(
  stream: NodeJS.WriteStream = process.stdout,
): ReturnType<typeof picocolors.createColors> {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
  return picocolors.createColors(wanted && !NO_COLOR);
}

/** Text from a module or a server, without the control characters that would steer a terminal. */
export const plainText = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** What steers a terminal or turns text around, and the mark of a command that CI systems find anywhere in a log's line. */
const STEERING = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso|teamcity)?\[)/gi;

const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** In JSON and in HCL, the escapes stand for the same text. */
export const withEscapes = (text: string): string => text.replace(STEERING, asEscape);

/** A name from a plan, on one line and with nothing in it that acts. */
export const oneLine = (text: string): string => withEscapes(text).replace(/\p{Cc}/gu, asEscape);
