import { hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from './settings';
import { StartupError } from './startup-error';

/** A random value that is made once, whichever process asks first, and kept in the data folder. */
export function keptSecret(dataDir: string, name: string): string {
  const file = join(dataDir, name);
  if (!existsSync(file)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const draft = `${file}.${randomUUID()}`;
    try {
      writeFileSync(draft, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
      linkSync(draft, file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    } finally {
      rmSync(draft, { force: true });
    }
  }
  const secret = readFileSync(file, 'utf8').trim();
  if (!secret)
    throw new StartupError(`${file} is empty. Restore it from a backup, or delete it if there is none.`);
  return secret;
}

/** The instance's secret, without making one where there is none. */
export function existingSecret({
  givenSecret,
  dataDir,
}: Pick<Settings, 'givenSecret' | 'dataDir'>): string | undefined {
  return givenSecret ?? (existsSync(join(dataDir, 'secret')) ? keptSecret(dataDir, 'secret') : undefined);
}

/** 32 bytes for one purpose, the same on every process of an instance. It reads a file: call it once. */
export function deriveKey(settings: Pick<Settings, 'givenSecret' | 'dataDir'>, purpose: string): Buffer {
  const secret = settings.givenSecret ?? keptSecret(settings.dataDir, 'secret');
  return Buffer.from(hkdfSync('sha256', secret, 'forkless', purpose, 32));
}

export const embeddedUrlFile = (dataDir: string): string => join(dataDir, 'database-url');

export function databaseUrl(settings: Pick<Settings, 'externalDatabaseUrl' | 'dataDir'>): string {
  if (settings.externalDatabaseUrl) return settings.externalDatabaseUrl;
  const file = embeddedUrlFile(settings.dataDir);
  if (!existsSync(file)) {
    throw new StartupError(
      `No database is running for ${settings.dataDir}. Start \`forkless serve\` with the same FORKLESS_DATA_DIR, or set DATABASE_URL.`,
    );
  }
  return readFileSync(file, 'utf8').trim();
}
