import type { HostInfo } from '@forkless/contracts';

const PUBLIC_REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

const credentials = (hostname: string, token: string) =>
  `credentials "${hostname}" {\n  token = "${token}"\n}\n`;

/** The `host` block sends the client straight to the server, so that the hostname needs no DNS or certificate. */
const hostBlock = ({ hostname, modules_url }: HostInfo) =>
  `host "${hostname}" {\n  services = {\n    "modules.v1" = "${modules_url}"\n  }\n}\n`;

export const terraformrc = (host: HostInfo, token: string) =>
  `${hostBlock(host)}\n${credentials(host.hostname, token)}`;

export const netrc = (host: HostInfo, token: string) =>
  `machine ${new URL(host.url).host} login forkless password ${token}\n`;

/** For a job that has the token in the secret FORKLESS_TOKEN. */
export function ciLines(host: HostInfo): string {
  const variable = `TF_TOKEN_${host.hostname.replaceAll('-', '__').replaceAll('.', '_')}`;
  // A variable's name cannot hold a port, so such a host takes its token from the file.
  const named = /^\w+$/.test(variable);
  return [
    `cat >> ~/.terraformrc <<EOF\n${named ? hostBlock(host) : terraformrc(host, '$FORKLESS_TOKEN')}EOF`,
    ...(named ? [`export ${variable}="$FORKLESS_TOKEN"`] : []),
    `echo "${netrc(host, '$FORKLESS_TOKEN').trim()}" >> ~/.netrc`,
    'terraform init\n',
  ].join('\n');
}

/** Routes source lines that name no host through Forkless. */
export const mirrorConfig = (host: HostInfo, token: string) =>
  PUBLIC_REGISTRIES.map(
    (name) => `host "${name}" {
  services = {
    "modules.v1"   = "${host.modules_url}"
    "providers.v1" = "${host.providers_url}${name}/v1/providers/"
  }
}

${credentials(name, token)}`,
  ).join('\n');
