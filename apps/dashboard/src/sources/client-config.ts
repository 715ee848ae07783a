import type { HostInfo } from '@forkless/contracts';
import { credentialsBlock, hostBlock, netrcLine, prependToNetrc } from '@forkless/model';

const PUBLIC_REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

/** Without a `credentials` block, beside which the clients refuse to log in. */
export const loginConfig = ({ hostname, modules_url, login_service }: HostInfo) =>
  `${hostBlock(hostname, { modules: modules_url, login: login_service })}\n`;

export const terraformrc = (host: HostInfo, token: string) =>
  `${loginConfig(host)}\n${credentialsBlock(host.hostname, token)}\n`;

export const netrc = (host: HostInfo, token: string) => `${netrcLine(new URL(host.url).host, token)}\n`;

/** For a job that has the token in the secret FORKLESS_TOKEN. A `TF_TOKEN_` variable wins over every file. */
export function ciLines(host: HostInfo): string {
  const variable = `TF_TOKEN_${host.hostname.replaceAll('-', '__').replaceAll('.', '_')}`;
  // It stops a job that lacks the secret.
  const token = '${FORKLESS_TOKEN:?}';
  return [
    `export ${variable}="${token}"`,
    // The empty line ends a last line that has no line end.
    `cat >> "\${TF_CLI_CONFIG_FILE:-$HOME/.terraformrc}" <<'EOF'\n\n${loginConfig(host)}EOF`,
    prependToNetrc(`"${netrc(host, token).trim()}"`),
    'terraform init\n',
  ].join('\n');
}

/** Routes source lines that name no host through Forkless. */
export const mirrorConfig = ({ modules_url, providers_url, login_service }: HostInfo, token: string) =>
  PUBLIC_REGISTRIES.map((name) => {
    const providers = `${providers_url}${name}/v1/providers/`;
    const block = hostBlock(name, { modules: modules_url, providers, login: login_service });
    return `${block}\n\n${credentialsBlock(name, token)}\n`;
  }).join('\n');
