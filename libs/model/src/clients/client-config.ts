// What Terraform and OpenTofu are set up with, for all that write or show it.
import type { LoginService } from './login-service';

/** The CLI configuration is HCL 1, whose strings and lists are written as in JSON. */
const literal = (value: unknown): string => JSON.stringify(value);

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function serviceLines([name, service]: [string, string | LoginService | undefined]): string[] {
  if (service === undefined) return [];
  if (typeof service === 'string') return [`${literal(name)} = ${literal(service)}`];
  const { client, grant_types, authz, token, ports } = service;
  const fields = Object.entries({ client, grant_types, authz, token, ports });
  return [
    `${literal(name)} = {`,
    ...indented(fields.map(([key, value]) => `${key} = ${literal(value)}`)),
    '}',
  ];
}

/**
 * Sends the client straight to the server, so that the name needs no DNS or certificate. The block takes the place
 * of discovery, so a service that it leaves out does not exist for the client.
 */
export function hostBlock(
  hostname: string,
  { modules, providers, login }: { modules: string; providers?: string; login: LoginService },
): string {
  const services = Object.entries({ 'modules.v1': modules, 'providers.v1': providers, 'login.v1': login });
  const body = ['services = {', ...indented(services.flatMap(serviceLines)), '}'];
  return [`host ${literal(hostname)} {`, ...indented(body), '}'].join('\n');
}

export const credentialsBlock = (hostname: string, token: string): string =>
  `credentials ${literal(hostname)} { token = ${literal(token)} }`;

/** A machine's name includes the port. */
export const netrcLine = (machine: string, token: string): string =>
  `machine ${machine} login forkless password ${token}`;

/** Shell commands that put a line, given in shell quotes, first in .netrc. The rest stays, and only the user can read it. */
export const prependToNetrc = (quotedLine: string): string =>
  [
    'netrc="${NETRC:-$HOME/.netrc}" && touch "$netrc" && chmod 600 "$netrc" && old="$(cat "$netrc")" &&',
    `  new=${quotedLine} &&`,
    `  printf '%s\\n' "$new" \${old:+"$old"} > "$netrc"`,
  ].join('\n');
