import { type ModuleAddress, namedVersion, parseAddress, Refusal, shown, spelled } from '@forkless/model';

export interface Release {
  readonly module: ModuleAddress;
  readonly version: string;
}

export const releaseName = ({ module, version }: Release): string => `${spelled(module)}@${version}`;

/** Reads `namespace/name/provider`, with or without `@version`. Throws a Refusal. */
export function parseRelease(text: string): { module: ModuleAddress; version: string | undefined } {
  const [address = '', ...rest] = text.trim().split('@');
  const version = rest.length > 0 ? namedVersion(rest.join('@')) : undefined;
  if (rest.length > 0 && !version)
    throw new Refusal(
      'invalid_request',
      `${shown(rest.join('@'))} is no single version. Write one such as 5.2.1.`,
    );
  return { module: parseAddress(address), version };
}
