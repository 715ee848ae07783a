import type { HostInfo } from '@forkless/contracts';
import { credentialsBlock, hostBlock, netrcLine } from '@forkless/model';
import { CliError } from '../errors';

const PUBLIC_REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

type Host = Pick<HostInfo, 'label' | 'hostname' | 'login_service'>;

export interface Access {
  readonly url: string;
  readonly token: string;
  readonly org: string;
  readonly hosts: readonly Host[];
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
  const credentials = (name: string): string => credentialsBlock(name, token);
  const host = (name: string, { label, login_service: login }: Host, providers?: string): string[] =>
    hostBlock(name, { modules: `${url}/_/${label}/v1/modules/`, providers, login }).split('\n');
  const mirrored = wanted.mirror && hosts.find(({ label }) => label === org);
  const { protocol, host: bareAddress, hostname } = new URL(url);
  const bareWorks =
    protocol === 'https:' && hostname.includes('.') && !hosts.some((other) => other.hostname === bareAddress);

  return [
    ...hosts.flatMap((each) => [
      ...(wanted.hostBlocks ? host(each.hostname, each) : []),
      credentials(each.hostname),
    ]),
    ...(bareWorks ? [credentials(bareAddress)] : []),
    // Terragrunt looks a token up without the port. Elsewhere than on loopback, that name may be another service's.
    ...(bareWorks && hostname === '127.0.0.1' && hostname !== bareAddress ? [credentials(hostname)] : []),
    // A host block replaces every service, and the token goes to each: provider look-ups must come to us too.
    ...(mirrored
      ? PUBLIC_REGISTRIES.flatMap((name) => [
          ...host(name, mirrored, `${url}/_/mirror/${name}/v1/providers/`),
          credentials(name),
        ])
      : []),
  ];
}

/** For the URL form. */
export function netrcLines({ url, token, hosts }: Access): string[] {
  const { host, port } = new URL(url);
  const machines = new Set([host, ...hosts.map(({ hostname }) => (port ? `${hostname}:${port}` : hostname))]);
  return [...machines].map((machine) => {
    if (!/^[\w.:[\]-]+$/.test(machine))
      throw new CliError(`${url} lists ${JSON.stringify(machine)}, which is no host name.`);
    return netrcLine(machine, token);
  });
}
