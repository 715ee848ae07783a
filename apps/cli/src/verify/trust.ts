import { publicJwk } from '@forkless/artifact';
import type { ApiClient } from '@forkless/contracts';
import { type Jwks, jwksSchema } from '@forkless/model';
import { type ServerOptions, signedIn } from '../api/connection';
import { notForkless, request } from '../api/request';
import { CliError, UsageError } from '../errors';
import { readText } from '../files/text-file';

export interface TrustOptions extends ServerOptions {
  readonly key?: readonly string[];
  readonly org?: string;
}

/** What the installed modules are held against. */
export interface Trust {
  readonly keys: Jwks;
  readonly org: string;
  /** Absent when offline. */
  readonly server?: { readonly url: string; readonly api: ApiClient };
}

export async function loadTrust(options: TrustOptions): Promise<Trust> {
  const wanted = options.org?.trim().toLowerCase();
  const pinned = options.key && { keys: options.key.flatMap(readKeys) };
  if (pinned && !options.registry) {
    if (!wanted) throw new UsageError('Offline, --key needs --org: whose modules should these be?');
    return { keys: pinned, org: wanted };
  }
  const { url, api, org } = await signedIn(options);
  if (wanted && wanted !== org)
    throw new CliError(`The token belongs to ${org}, not to ${wanted}. Use a token of ${wanted}.`);
  const keys = pinned ?? jwksSchema.safeParse((await request(`${url}/.well-known/jwks.json`)).body).data;
  if (!keys) throw notForkless(url);
  return { keys, org, server: { url, api } };
}

function readKeys(file: string): Jwks['keys'] {
  const text = readText(file).trim();
  try {
    if (!text.startsWith('{')) return [publicJwk(text)];
    const json = JSON.parse(text) as { keys?: unknown };
    return jwksSchema.parse({ keys: json.keys ?? [json] }).keys;
  } catch {
    throw new CliError(
      `${file} holds no Ed25519 key. Give the registry's /.well-known/jwks.json, or a public key as PEM.`,
    );
  }
}
