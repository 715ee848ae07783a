import { UsageError } from '../errors';

/** The origin of a Forkless server, from what a person typed. */
export function serverUrl(typed: string): string {
  const text = typed.includes('://') ? typed.trim() : `https://${typed.trim()}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password) {
    throw new UsageError('Leave the user and password out of the URL. Give a token in FORKLESS_TOKEN.');
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      `"${typed}" is not a server's address. Give one such as https://registry.example.com.`,
    );
  }
  return url.origin;
}
