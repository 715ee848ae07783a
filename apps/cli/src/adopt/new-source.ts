import type { CallEdit } from '@forkless/engine/reader';
import { isNamespace } from '@forkless/module-source';
import { type ForklessHosts, isLoopback, splitHost } from '../sources/forkless-hosts';
import { joinParts, plainHost, type SourceParts } from '../sources/source-parts';
import type { Destination } from './destination';

export interface FoundSource {
  readonly parts: SourceParts;
  readonly inTerragrunt: boolean;
  /** For a URL that names none. */
  readonly installedVersion?: string | null;
}

/** What a source becomes, or why it stays. */
export function newSource(
  found: FoundSource,
  destination: Destination,
  hosts: ForklessHosts,
): CallEdit | string {
  const { parts } = found;
  const { host, ruleset, from = [] } = destination;
  if (parts.host === null) {
    if (host === null) return 'it names the public registry already';
    if (from.length > 0) return 'it names the public registry, and --from takes only the sources on its host';
    return withRuleset({ ...parts, host }, ruleset);
  }

  const isOn = (name: string): boolean => [parts.host, hosts.hostAsked(parts)].includes(plainHost(name));
  const isTaken = from.some(isOn);
  const staysOnHost = host !== null && isOn(host);
  if (!isTaken && from.length > 0 && !staysOnHost) return `it is on ${parts.host}, which was not named`;
  if (host === null) {
    if (isTaken || hosts.has(parts)) return publicSource(found);
    return `${parts.host} is not known to be a Forkless host. If it is one, add --from ${parts.host}`;
  }
  if (staysOnHost) {
    const own = parts.asked.ruleset;
    if (!ruleset || ruleset === own)
      return `it is on ${host} already${own ? `, with the Ruleset ${own}` : ''}`;
    if (own && !isTaken) return `it has the Ruleset ${own}. To replace that, add --from ${host}`;
    if (!isTaken && from.length > 0) return `it is on ${host}, which --from does not name`;
    return withRuleset(parts, ruleset);
  }
  if (isTaken) return withRuleset(onHost(parts, host, hosts), ruleset);
  // A move can cost a call its framework's controls, so it is never made unasked.
  return hosts.has(parts)
    ? `it is on another Forkless host. To move it, add --from ${hosts.hostAsked(parts)}`
    : `${parts.host} is not the public registry. If it is a Forkless host, --from ${parts.host} moves it`;
}

const bare = (namespace: string): string => namespace.replace(/^(.+?)--.+$/, '$1');

function onHost(parts: SourceParts, host: string, hosts: ForklessHosts): SourceParts {
  if (parts.asked.form !== 'url') return { ...parts, host };
  const server = hosts.serverOf(host, parts);
  const [label] = splitHost(host);
  const origin = server
    ? { scheme: `${server.protocol}//`, host: server.host, prefix: `/_/${label}` }
    : isLoopback(host)
      ? { host }
      : { scheme: 'https://', host, prefix: '' };
  // A token is for the server that issued it.
  return { ...parts, ...origin, user: origin.host === parts.host ? parts.user : '' };
}

export function withRuleset(parts: SourceParts, ruleset?: string): CallEdit | string {
  if (!ruleset) return { source: joinParts(parts) };
  const namespace = bare(parts.namespace);
  if (parts.asked.form === 'url') {
    const others = parts.query
      .slice(1)
      .split('&')
      .filter((pair) => pair && !pair.startsWith('ruleset='));
    return {
      source: joinParts({ ...parts, namespace, query: `?${[...others, `ruleset=${ruleset}`].join('&')}` }),
    };
  }
  const named = `${namespace}--${ruleset}`;
  return isNamespace(named)
    ? { source: joinParts({ ...parts, namespace: named }) }
    : `${named} is longer than the 64 characters that a namespace may have. Give the Ruleset a shorter name`;
}

function publicSource({ parts, inTerragrunt, installedVersion }: FoundSource): CallEdit | string {
  const address = { ...parts, user: '', host: null, prefix: '', namespace: bare(parts.namespace) };
  if (parts.asked.form !== 'url') return { source: joinParts(address) };
  const version = parts.asked.version ?? installedVersion ?? undefined;
  const rest = parts.rest.replace(/\/+$/, '');
  if (!inTerragrunt) return { source: joinParts({ ...address, scheme: '', rest, query: '' }), version };
  if (!version) return 'a tfr:// source needs a version. Add ?version= to it, or run `terragrunt init`';
  return { source: joinParts({ ...address, scheme: 'tfr://', rest, query: `?version=${version}` }) };
}
