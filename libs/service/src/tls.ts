import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { type Settings, StartupError } from '@forkless/settings';

export function readTls({ tls }: Pick<Settings, 'tls'>): { cert: Buffer; key: Buffer } | undefined {
  if (!tls) return undefined;
  try {
    const pair = { cert: readFileSync(tls.certFile), key: readFileSync(tls.keyFile) };
    createSecureContext(pair);
    return pair;
  } catch (error) {
    throw new StartupError(
      `FORKLESS_TLS_CERT_FILE and FORKLESS_TLS_KEY_FILE must name a PEM certificate and its key: ${(error as Error).message}`,
    );
  }
}
