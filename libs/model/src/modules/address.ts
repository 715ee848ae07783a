import { Refusal, shown } from '../refusal';

const NAME = /^[0-9a-z](?:[0-9a-z_-]{0,62}[0-9a-z])?$/i;
const PROVIDER = /^[0-9a-z]{1,64}$/i;
const HOST = /^[^./:@?\s]+(?:\.[^./:@?\s]+)+(?::\d+)?$/;
const PUBLIC_REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];
// Terraform reads these as git shorthands.
const NOT_REGISTRIES = ['github.com', 'bitbucket.org'];

/** As the caller spelled it. Policy and caches see its lower-cased form. */
export interface ModuleAddress {
  readonly namespace: string;
  readonly name: string;
  readonly provider: string;
}

export const isNamespace = (text: string): boolean => NAME.test(text);

const isAddress = ({ namespace, name, provider }: ModuleAddress): boolean =>
  NAME.test(namespace) && NAME.test(name) && PROVIDER.test(provider);

const invalidAddress = (text: string): Refusal =>
  new Refusal(
    'invalid_request',
    `${shown(text)} is no module address. Write namespace/name/provider, each of at most 64 letters and digits; the first two may have - and _ inside.`,
  );

/** Holds an address to Terraform's grammar, and keeps its spelling. */
export function checkAddress({ namespace, name, provider }: ModuleAddress): ModuleAddress {
  const address = { namespace, name, provider };
  if (!isAddress(address)) throw invalidAddress(spelled(address));
  return address;
}

export function parseAddress(text: string): ModuleAddress {
  const [namespace = '', name = '', provider = '', ...rest] = text.split('/');
  const address = { namespace, name, provider };
  if (rest.length > 0 || !isAddress(address)) throw invalidAddress(text);
  return address;
}

export const spelled = ({ namespace, name, provider }: ModuleAddress): string =>
  `${namespace}/${name}/${provider}`;

/** The one form that policy, caches and records know a module by. */
export const moduleId = (address: ModuleAddress): string => spelled(address).toLowerCase();

export interface RegistrySource {
  /** Lower-cased; null where the source names none. */
  readonly host: string | null;
  readonly address: ModuleAddress;
  /** What follows `//`, or `.`. */
  readonly subdir: string;
}

/** Reads a module call's `source`. Undefined for a local path, a URL or a git shorthand. */
export function parseRegistrySource(source: string): RegistrySource | undefined {
  const [location = '', ...subdirs] = source.split('//');
  const parts = location.split('/');
  const host = parts.length === 4 ? (parts.shift()?.toLowerCase() ?? null) : null;
  const [namespace = '', name = '', provider = ''] = parts;
  const address = { namespace, name, provider };
  if (parts.length !== 3 || !isAddress(address) || source.includes('?')) return undefined;
  if (host !== null && (!HOST.test(host) || NOT_REGISTRIES.includes(host))) return undefined;
  const steps = subdirs.flatMap((part) => part.split('/')).filter((step) => step !== '' && step !== '.');
  return { host, address, subdir: steps.join('/') || '.' };
}

export const isPublicRegistry = (host: string | null): boolean =>
  host === null || PUBLIC_REGISTRIES.includes(host);
