import type { HostInfo } from '@forkless/contracts';
import { quote } from '@forkless/hcl';
import { CliError } from '../errors';

const PUBLIC_REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

export interface Access {
  readonly url: string;
  readonly token: string;
  readonly org: string;
  readonly hosts: readonly Pick<HostInfo, 'label' | 'hostname'>[];
}

/** Clients find a host by themselves only over HTTPS on port 443, under a name that resolves. */
export function needsHostBlocks(url: string, domain: string): boolean {
  const { protocol, port, hostname } = new URL(url);
  return protocol !== 'https:' || port !== '' || !`.${hostname}`.endsWith(`.${domain}`);
}

/** For the registry form. */
export function cliConfigLines(
  { url, token, org, hosts }: Access,
  wanted: { hostBlocks: boolean; mirror: boolean },
): string[] {
  const credentials = (name: string): string => `credentials ${quote(name)} { token = ${quote(token)} }`;
  const host = (name: string, services: Record<string, string>): string[] => [
    `host ${quote(name)} {`,
    '  services = {',
    ...Object.entries(services).map(([service, path]) => `    ${quote(service)} = ${quote(url + path)}`),
    '  }',
    '}',
  ];
  const modules = (label: string): Record<string, string> => ({ 'modules.v1': `/_/${label}/v1/modules/` });
  const { protocol, host: bareAddress, hostname } = new URL(url);
  const bareWorks =
    protocol === 'https:' && hostname.includes('.') && !hosts.some((other) => other.hostname === bareAddress);

  return [
    ...hosts.flatMap(({ label, hostname: name }) => [
      ...(wanted.hostBlocks ? host(name, modules(label)) : []),
      credentials(name),
    ]),
    ...(bareWorks ? [credentials(bareAddress)] : []),
    // Terragrunt looks a token up without the port. Elsewhere than on loopback, that name may be another service's.
    ...(bareWorks && hostname === '127.0.0.1' && hostname !== bareAddress ? [credentials(hostname)] : []),
    // A host block replaces every service, and the token goes to each: provider look-ups must come to us too.
    ...(wanted.mirror ? PUBLIC_REGISTRIES : []).flatMap((name) => [
      ...host(name, { ...modules(org), 'providers.v1': `/_/mirror/${name}/v1/providers/` }),
      credentials(name),
    ]),
  ];
}

/** For the URL form. A machine's name includes the port. */
export function netrcLines({ url, token, hosts }: Access): string[] {
  const { host, port } = new URL(url);
  const machines = new Set([host, ...hosts.map(({ hostname }) => (port ? `${hostname}:${port}` : hostname))]);
  return [...machines].map((machine) => {
    if (!/^[\w.:[\]-]+$/.test(machine))
      throw new CliError(`${url} lists ${JSON.stringify(machine)}, which is no host name.`);
    return `machine ${machine} login forkless password ${token}`;
  });
}
