import { builtInFrameworks } from '@forkless/catalog';
import { CliError } from '../errors';
import { savedLogins } from '../login/saved-logins';
import { plainHost, type SourceParts } from './source-parts';

/** A server's default domain, which no other registry has. */
export const LAPTOP_DOMAIN = 'forkless.localhost';

interface Login {
  readonly url: string;
  readonly domain: string;
  readonly organization: string;
}

export const isLoopback = (host: string | null): boolean =>
  /^(127\.[\d.]+|localhost|\[::1\])(:|$)/.test(host ?? '');

/** The label and the domain. */
export function splitHost(host: string): [string, string] {
  const [label = '', ...domain] = host.replace(/:\d+$/, '').split('.');
  return [label, domain.join('.')];
}

/** What can be told of Forkless's hosts without asking any: a source on another private registry looks the same. */
export class ForklessHosts {
  private readonly seen = new Set<string>();

  constructor(private readonly logins: readonly Login[] = []) {}

  /** For a host that has served a package with a manifest. */
  add(host: string): void {
    this.seen.add(host);
  }

  has(parts: SourceParts): boolean {
    if (parts.host === null) return false;
    const [label, domain] = splitHost(parts.host);
    // A domain such as example.com may have other registries under it, so the label counts too.
    const isUnder = (login: Login): boolean =>
      login.domain === domain &&
      (label === 'registry' || label === login.organization || builtInFrameworks().has(label));
    return (
      this.seen.has(parts.host) ||
      domain === LAPTOP_DOMAIN ||
      this.loginAt(parts) !== undefined ||
      this.logins.some(isUnder)
    );
  }

  /** The host that a source asks. In a URL, `/_/<label>` on any address of a server stands for that label's host. */
  hostAsked(parts: SourceParts): string | null {
    if (parts.asked.form !== 'url' || parts.host === null) return parts.host;
    const domain = this.loginAt(parts)?.domain ?? (isLoopback(parts.host) ? LAPTOP_DOMAIN : undefined);
    const isLabelled = splitHost(parts.host)[1] === domain && !parts.prefix;
    return domain && !isLabelled ? `${parts.asked.label ?? 'registry'}.${domain}` : parts.host;
  }

  /** The server at which a URL reaches a host, where that is known. The host's own name may have no DNS entry. */
  serverOf(host: string, { scheme, host: current }: SourceParts): URL | undefined {
    const [, domain] = splitHost(host);
    const url =
      this.logins.find((login) => login.domain === domain)?.url ??
      (domain === LAPTOP_DOMAIN && isLoopback(current) ? `${scheme}${current}` : undefined);
    return url === undefined ? undefined : new URL(url);
  }

  /** The login to the server behind a host. */
  loginFor(host: string): Login | undefined {
    return (
      this.loginAt({ host: plainHost(host) }) ??
      this.logins.find(({ domain }) => domain === splitHost(host)[1])
    );
  }

  private loginAt({ host }: Pick<SourceParts, 'host'>): Login | undefined {
    return this.logins.find(({ url }) => plainHost(new URL(url).host) === host);
  }
}

/** With this machine's logins. They are only a help here, so a damaged file of them stops nothing. */
export function knownHosts(): ForklessHosts {
  try {
    return new ForklessHosts(savedLogins());
  } catch (error) {
    if (error instanceof CliError) return new ForklessHosts();
    throw error;
  }
}
