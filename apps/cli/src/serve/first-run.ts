import { createOrganization, createPasswordLink, setOperator } from '@forkless/accounts';
import type { Settings } from '@forkless/settings';
import { withDatabase } from './database';

export interface FirstRun {
  readonly slug: string;
  readonly token: string;
  readonly passwordLink: string;
}

const SLUG = 'my-org';

/** Makes the first organization and its owner. Undefined on every later start. */
export function firstRun(settings: Settings): Promise<FirstRun | undefined> {
  return withDatabase(settings, async (db) => {
    const marker = { name: 'first_run', value: 'done' };
    if (await db.instanceFact.findFirst({ where: marker })) return undefined;
    const { token } = await createOrganization(db, { slug: SLUG, ownerEmail: settings.ownerEmail });
    await setOperator(db, settings.ownerEmail, true);
    const passwordLink = await createPasswordLink(db, settings.ownerEmail, settings.dashboardUrl);
    await db.instanceFact.create({ data: marker });
    return { slug: SLUG, token, passwordLink };
  });
}
