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
