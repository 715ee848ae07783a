import {
  AccountError,
  createOrganization,
  createPasswordLink,
  issueFirstToken,
  setOperator,
} from '@forkless/accounts';
import type { Database } from '@forkless/db';
import { emailSchema } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import { withDatabase } from './database';

export interface FirstRun {
  readonly slug: string;
  readonly token: string;
  readonly passwordLink: string;
}

const SLUG = 'my-org';
const DONE = { name: 'first_run', value: 'done' };

/**
 * Makes the first organization and its owner, and shows them; every later start shows nothing. It counts as done only
 * once it was shown, so a start that is killed on the way is finished by the next.
 */
export function firstRun(settings: Settings, show: (first: FirstRun | undefined) => void): Promise<void> {
  return withDatabase(settings, (db) =>
    db.connections.exclusively('first run', async () => {
      if (await db.instanceFact.findFirst({ where: DONE })) return show(undefined);
      show(await setUp(db, settings));
      await db.instanceFact.createMany({ data: DONE, skipDuplicates: true });
    }),
  );
}

async function setUp(db: Database, { ownerEmail, dashboardUrl }: Settings): Promise<FirstRun | undefined> {
  const token = await ownersToken(db, emailSchema.parse(ownerEmail));
  if (!token) return undefined;
  await setOperator(db, ownerEmail, true);
  return { slug: SLUG, token, passwordLink: await createPasswordLink(db, ownerEmail, dashboardUrl) };
}

/** Undefined when the slug is someone else's: the instance is in use already. */
async function ownersToken(db: Database, email: string): Promise<string | undefined> {
  const owner = await db.membership.findFirst({
    where: { role: 'owner', organization: { slug: SLUG }, user: { email } },
  });
  if (owner) return db.$transaction((tx) => issueFirstToken(tx, owner.organizationId, owner.userId));
  try {
    return (await createOrganization(db, { slug: SLUG, ownerEmail: email })).token;
  } catch (error) {
    if (error instanceof AccountError && error.field === 'slug') return undefined;
    throw error;
  }
}
