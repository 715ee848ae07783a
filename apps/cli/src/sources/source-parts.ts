import { isPublicRegistry, parseSource, printSource } from '@forkless/module-source';
import { askedVersion, type CallSource, parseCallSource } from '../verify/call-source';

// Terragrunt writes a registry source as tfr://HOST/ADDRESS?version=1.0.0, and the host may be empty.
const REGISTRY_FORM = /^(?:(?<scheme>tfr:\/\/)(?<noHost>\/)?)?(?<text>[^?]*)(?<query>.*)$/is;
const URL_FORM =
  /^(?<scheme>https?:\/\/)(?<user>[^/?]*@)?(?<host>[^/?]+)(?<prefix>\/_\/[^/]+)?\/(?<text>[^?]*)(?<query>.*)$/is;

/** A source that a registry could serve, in pieces that keep their spelling. */
export interface SourceParts {
  /** `tfr://`, `http://`, `https://`, or empty. */
  readonly scheme: string;
  /** A URL's user and password, with the `@`. */
  readonly user: string;
  /** Lower-cased, with any port but 443. Null for the public registry. */
  readonly host: string | null;
  /** A URL's `/_/<label>`. */
  readonly prefix: string;
  /** With its `--<ruleset>`. */
  readonly namespace: string;
  /** `name/provider//subdir` */
  readonly rest: string;
  /** With the `?`. */
  readonly query: string;
  readonly asked: CallSource;
}

export const plainHost = (host: string): string => host.toLowerCase().replace(/:443$/, '');

/** Without its password or key. */
export const shownSource = (source: string): string => printSource(parseSource(source));

/** Undefined for a local path, a git URL and the like. */
export const sourceParts = (written: string): SourceParts | undefined =>
  /^https?:\/\//i.test(written) ? urlParts(written) : registryParts(written);

function urlParts(written: string): SourceParts | undefined {
  const {
    scheme = '',
    user = '',
    host,
    prefix = '',
    text = '',
    query = '',
  } = URL_FORM.exec(written)?.groups ?? {};
  const asked = parseCallSource(written);
  if (!asked || !host) return undefined;
  const [namespace = '', ...rest] = text.split('/');
  return { scheme, user, host: plainHost(host), prefix, namespace, rest: rest.join('/'), query, asked };
}

function registryParts(written: string): SourceParts | undefined {
  const { scheme = '', noHost, text = '', query = '' } = REGISTRY_FORM.exec(written)?.groups ?? {};
  const source = parseSource(text);
  const asked = parseCallSource(text);
  if (source.kind !== 'registry' || !asked) return undefined;
  if (scheme && Boolean(noHost) !== (source.host === null)) return undefined;
  const [namespace = '', ...rest] = text.split('/').slice(source.host === null ? 0 : 1);
  return {
    scheme,
    user: '',
    host: isPublicRegistry(source.host) ? null : source.host,
    prefix: '',
    namespace,
    rest: rest.join('/'),
    query,
    asked: { ...asked, version: askedVersion(new URLSearchParams(query)) },
  };
}

export function joinParts({ scheme, user, host, prefix, namespace, rest, query }: SourceParts): string {
  const origin = scheme || host ? `${scheme}${user}${host ?? ''}${prefix}/` : '';
  return `${origin}${namespace}/${rest}${query}`;
}
