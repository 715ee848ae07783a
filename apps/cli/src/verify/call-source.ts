import { isPublicRegistry, moduleId, parseSource, shortVersion } from '@forkless/module-source';

/** What a source line asks of a registry. */
export interface CallSource {
  readonly form: 'registry' | 'url';
  /** Null for the public registry, which mirror mode may route to any host. */
  readonly hostname: string | null;
  /** From a `/_/<label>/` prefix. */
  readonly label?: string;
  readonly module: string;
  readonly subdir: string;
  readonly version?: string;
  readonly ruleset?: string;
  readonly addRules: string[];
  readonly disable: string[];
  readonly mode?: 'warn' | 'block';
  readonly fix?: boolean;
}

/** The added slash makes a bare `.` or `..` count too. */
export const isLocalSource = (source: string): boolean => parseSource(`${source}/`).kind === 'local';

/** Undefined for a source that no registry serves, such as a git URL. */
export function parseCallSource(source: string): CallSource | undefined {
  return /^https?:\/\//i.test(source) ? urlForm(source) : registryForm(source);
}

/** As the server names it: `?version=v1.4` is 1.4.0. */
export function askedVersion(query: URLSearchParams): string | undefined {
  const text = query.get('version')?.trim() ?? '';
  return shortVersion(text) ?? (text.replace(/^v/i, '') || undefined);
}

function registryForm(source: string): CallSource | undefined {
  const parsed = parseSource(source);
  if (parsed.kind !== 'registry') return undefined;
  const [, namespace = parsed.address.namespace, ruleset] =
    /^(.+?)--(.+)$/.exec(parsed.address.namespace) ?? [];
  return {
    form: 'registry',
    hostname: isPublicRegistry(parsed.host) ? null : (parsed.host?.replace(/:\d+$/, '') ?? null),
    module: moduleId({ ...parsed.address, namespace }),
    subdir: parsed.subdir,
    ruleset: ruleset?.toLowerCase(),
    addRules: [],
    disable: [],
  };
}

function urlForm(source: string): CallSource | undefined {
  if (!URL.canParse(source)) return undefined;
  const { hostname, pathname, searchParams: query } = new URL(source);
  const [, label, path = ''] = /^(?:\/_\/([^/]+))?\/(.*?)\/?$/.exec(pathname) ?? [];
  const address = registryForm(path);
  if (!address) return undefined;
  const ids = (...names: string[]): string[] =>
    [
      ...new Set(
        names.flatMap((name) => query.getAll(name)).flatMap((list) => list.toLowerCase().split(/[\s,]+/)),
      ),
    ]
      .filter(Boolean)
      .sort();
  return {
    ...address,
    form: 'url',
    hostname,
    label: label?.toLowerCase(),
    version: askedVersion(query),
    ruleset: query.get('ruleset')?.trim().toLowerCase() || address.ruleset,
    addRules: ids('add_rules', 'rules'),
    disable: ids('disable'),
    mode: (['warn', 'block'] as const).find((mode) => ids('mode').includes(mode)),
    fix: query.has('fix') ? ids('fix').includes('true') : undefined,
  };
}
