const PUBLIC_HOST = String.raw`registry\.(?:terraform\.io|opentofu\.org)`;
const ADDRESS = String.raw`(?<namespace>[\w-]+)(?<rest>/[\w-]+/[a-z0-9]+(?:$|//.*|\?.*))`;
const moduleSource = new RegExp(`^(?:${PUBLIC_HOST}/)?${ADDRESS}$`, 'i');
const terragruntSource = new RegExp(`^(?<scheme>tfr://)(?:${PUBLIC_HOST})?/${ADDRESS}$`, 'i');

export interface Destination {
  readonly host: string;
  readonly ruleset?: string;
}

/** The same module on a Forkless host, or undefined when the source is not in the public registry. */
export function adoptedSource(source: string, { host, ruleset }: Destination): string | undefined {
  const {
    scheme = '',
    namespace,
    rest,
  } = (moduleSource.exec(source) ?? terragruntSource.exec(source))?.groups ?? {};
  return namespace && `${scheme}${host}/${namespace}${ruleset ? `--${ruleset}` : ''}${rest}`;
}
