import { Refusal } from '@forkless/model';
import { checkLiteralHost } from '../net/guard';

const HOST = /^(?:[a-z0-9](?:[a-z0-9_.-]{0,251}[a-z0-9])?|\[[0-9a-f:.]{2,45}\])(?::\d{1,5})?$/i;

/** As an https URL has it: in lower case, and without port 443. Undefined unless the text is a host, with or without a port. */
export const hostIn = (text: string): string | undefined =>
  HOST.test(text.trim()) ? URL.parse(`https://${text.trim()}`)?.host : undefined;

/** Refuses a source host that could never be reached. No message repeats the text, which may hold a secret. */
export function checkHost(text: string, privateNetworks: readonly string[]): string {
  const host = hostIn(text);
  if (!host) {
    throw new Refusal(
      'invalid_request',
      'Give a host such as git.example.com or git.example.com:8443, without a scheme, a path or a wildcard.',
    );
  }
  checkLiteralHost(new URL(`https://${host}`), privateNetworks);
  return host;
}
