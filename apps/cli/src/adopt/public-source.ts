import { isPublicRegistry, parseSource } from '@forkless/module-source';

// Terragrunt writes a registry source as tfr://HOST/ADDRESS?version=1.0.0, and the host may be empty.
const AROUND_SOURCE = /^(?:(?<scheme>tfr:\/\/)(?<noHost>\/)?)?(?<text>[^?]*)(?<query>.*)$/is;

export interface Destination {
  readonly host: string;
  readonly ruleset?: string;
}

/** The same module on a Forkless host, or undefined when the source is not in the public registry. */
export function adoptedSource(written: string, { host, ruleset }: Destination): string | undefined {
  const { scheme = '', noHost, text = '', query = '' } = AROUND_SOURCE.exec(written)?.groups ?? {};
  const source = parseSource(text);
  if (source.kind !== 'registry' || !isPublicRegistry(source.host)) return undefined;
  if (scheme && Boolean(noHost) !== (source.host === null)) return undefined;
  // What follows the namespace keeps its spelling.
  const [namespace, ...rest] = text.split('/').slice(source.host === null ? 0 : 1);
  return `${scheme}${host}/${namespace}${ruleset ? `--${ruleset}` : ''}/${rest.join('/')}${query}`;
}
