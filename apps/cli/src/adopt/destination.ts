import { UsageError } from '../errors';
import { savedLogins } from '../login/saved-logins';

export interface DestinationOptions {
  readonly host?: string;
  readonly ruleset?: string;
  readonly from?: readonly string[];
  readonly undo?: boolean;
}

export interface Destination {
  /** Null for the public registry. */
  readonly host: string | null;
  readonly ruleset?: string;
  /** The Forkless hosts whose sources are taken. */
  readonly from?: readonly string[];
  /** Set when git sources get the URL form: what comes before the module's address. */
  readonly urlBase?: string;
}

/** Whether sources that are not on Forkless yet are taken. */
export const takesForeign = ({ host, from = [] }: Destination): boolean => host !== null && from.length === 0;

export function destinationOf(options: DestinationOptions): Destination {
  const ruleset = options.ruleset?.trim().toLowerCase();
  if (ruleset !== undefined && !/^[a-z0-9]+([_-][a-z0-9]+)*$/.test(ruleset)) {
    throw new UsageError(`"${ruleset}" is not a Ruleset's name. Give one such as fixed-size.`);
  }
  const from = (options.from ?? []).map((typed) => hostName('--from', typed));
  if (!options.undo) return { host: hostName('--host', options.host), ruleset, from };
  // Adding --undo to a command undoes that command.
  return {
    host: null,
    from: options.host === undefined ? from : [...from, hostName('--host', options.host)],
  };
}

function hostName(option: string, typed?: string): string {
  let host = typed?.trim().toLowerCase();
  if (host && /^localhost:\d+$/.test(host) && option === '--from') return host;
  if (!host?.includes('.')) {
    const [login] = savedLogins();
    if (!login)
      throw new UsageError(
        `Give ${option} a full name such as acme.example.com, or run \`forkless login\` first.`,
      );
    host = `${host ?? login.organization}.${login.domain}`;
  }
  if (!/^[a-z0-9-]+(\.[a-z0-9-]+)+(:\d{1,5})?$/.test(host)) {
    throw new UsageError(
      `"${typed}" is not a host name. Give one such as acme.example.com, with no scheme or path.`,
    );
  }
  return host;
}
