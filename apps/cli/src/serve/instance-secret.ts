import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Prisma } from '@forkless/db';
import { deriveKey, existingSecret, type Settings, StartupError } from '@forkless/settings';

const NAME = 'secret_fingerprint';
const IF_LOST = 'If it is lost for good, stop Forkless and run `forkless admin rotate-key --force`.';

/** This makes a secret where there is none. */
const fingerprint = (settings: Settings) => ({
  name: NAME,
  value: deriveKey(settings, 'fingerprint').toString('hex'),
});

const missingSecret = ({ dataDir }: Settings): StartupError =>
  new StartupError(
    `${join(dataDir, 'secret')} is missing, and the stored keys and credentials need it. Restore it from a backup. ` +
      `Or: Set FORKLESS_SECRET to the same value as before, on every process. ${IF_LOST}`,
  );

/** A process with another secret would reject the others' archive URLs, and could not read the signing key. */
export async function requireSameSecret(db: Prisma.TransactionClient, settings: Settings): Promise<void> {
  const isSetUp = await db.instanceFact.findUnique({ where: { name: NAME } });
  if (isSetUp && !existingSecret(settings)) throw missingSecret(settings);
  const fact = fingerprint(settings);
  await db.instanceFact.createMany({ data: fact, skipDuplicates: true });
  if (await db.instanceFact.findFirst({ where: fact })) return;
  throw new StartupError(
    'This database was set up with another secret. Set FORKLESS_SECRET to the same value on every process; ' +
      `if it was never set, the value is in the file \`secret\` of the first data folder. ${IF_LOST}`,
  );
}

/** For the dashboard, which has no database to ask. Where something was stored, there has been a secret. */
export function requireSecretOfUsedFolder(settings: Settings): void {
  if (existsSync(join(settings.dataDir, 'blobs')) && !existingSecret(settings)) throw missingSecret(settings);
}

/** Makes this process's secret the one that every process must have. False if it was so already. */
export async function adoptSecret(tx: Prisma.TransactionClient, settings: Settings): Promise<boolean> {
  const { name, value } = fingerprint(settings);
  const { count } = await tx.instanceFact.updateMany({
    where: { name, value: { not: value } },
    data: { value },
  });
  return count > 0;
}
