import { addressIn, type ModuleSource, type RegistrySource, spelled } from '@forkless/module-source';
import { REGISTRY_LABEL } from '@forkless/policy';
import type { BuildContext } from '../build-request';

type Server = Pick<BuildContext, 'host' | 'organization' | 'serverUrl'>;

/** The label of the host of this Forkless that an address names, if it names one. */
function labelOf(address: string, { host, serverUrl }: Server): string | undefined {
  if (!host) return undefined;
  const suffix = host.slice(host.indexOf('.'));
  const name = address.replace(/:\d+$/, '');
  if (serverUrl && address === new URL(serverUrl).host && !name.endsWith(suffix)) return REGISTRY_LABEL;
  return name.endsWith(suffix) ? name.slice(0, -suffix.length) : undefined;
}

const leftToClient = (why: string, module: string): string =>
  `It is on this Forkless, ${why}. So the client downloads it by itself, as a signed package under the policy of that source. To have it vendored under its caller's, call it as ${module}.`;

/**
 * For a call on this Forkless: the source itself, if a download of it would get no rule or control that its caller
 * lacks; or else why it is left to the client. Undefined for any other call.
 */
export function onOwnHost(source: ModuleSource, server: Server): RegistrySource | string | undefined {
  if (source.kind === 'remote') {
    const url = source.getter === null ? URL.parse(source.location) : null;
    const address = url && addressIn(url.pathname.replace(/^(\/_\/[^/]+)?\/|\/$/g, ''));
    return address && labelOf(url.host, server)
      ? leftToClient('in the URL form', spelled(address))
      : undefined;
  }
  const label = source.kind === 'registry' && source.host !== null && labelOf(source.host, server);
  if (!label) return undefined;
  const [namespace = '', ruleset] = source.address.namespace.split('--');
  const module = spelled({ ...source.address, namespace });
  if (ruleset !== undefined) return leftToClient('with a ruleset', module);
  const isSamePolicy = [REGISTRY_LABEL, server.organization, server.host?.split('.')[0]].includes(label);
  return isSamePolicy ? source : leftToClient(`on the host ${label}`, module);
}
