import { addressIn } from './address';
import type { LocalSource, ModuleSource, RegistrySource, RemoteSource } from './module-source';

const HOST = /^[^./:@?\s]+(?:\.[^./:@?\s]+)+(?::\d+)?$/;
const DEFAULT_PORT = /:0*443$/;
// Terraform reads these as git shorthands.
const NOT_REGISTRIES = ['github.com', 'bitbucket.org'];

/** Tries the kinds in the clients' order. It never fails: text that is no valid source counts as remote. */
export const parseSource = (text: string): ModuleSource =>
  asLocal(text) ?? asRegistry(text) ?? parseRemoteSource(text);

function asLocal(text: string): LocalSource | undefined {
  const path = text.replaceAll('\\', '/');
  return /^\.\.?\//.test(path) ? { kind: 'local', text, path } : undefined;
}

function asRegistry(text: string): RegistrySource | undefined {
  const [location = '', ...subdirs] = text.split('//');
  const parts = location.split('/');
  const host = parts.length === 4 ? (parts.shift()?.toLowerCase().replace(DEFAULT_PORT, '') ?? null) : null;
  const address = addressIn(parts.join('/'));
  if (!address || text.includes('?')) return undefined;
  if (host !== null && (!HOST.test(host) || NOT_REGISTRIES.includes(host))) return undefined;
  const steps = subdirs.flatMap((part) => part.split('/')).filter((step) => step !== '' && step !== '.');
  return { kind: 'registry', text, host, address, subdir: steps.join('/') || '.' };
}

/** For a place that takes no other kind: in a registry's answer to a download, `./a.zip` is a relative URL. */
export function parseRemoteSource(text: string): RemoteSource {
  const [, getter = null, rest = ''] = /^(?:([a-z0-9]+)::)?(.*)$/s.exec(text) ?? [];
  const [path = '', ...query] = rest.split('?');
  const scheme = /^[a-z+]+:\/\//i.exec(path)?.[0] ?? '';
  const cut = path.indexOf('//', scheme.length);
  const [location, subdir] = cut < 0 ? [path, '.'] : [path.slice(0, cut), path.slice(cut + 2)];
  return { kind: 'remote', text, getter, location, subdir, query: query.join('?') };
}

/** The address in a registry source on any host, or undefined for a source of another kind. */
export const registryAddressOf = (text: string) => asRegistry(text)?.address;
