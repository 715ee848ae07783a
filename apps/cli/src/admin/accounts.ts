import { createOrganization, createPasswordLink, setOperator } from '@forkless/accounts';
import type { Result } from '../program/result';
import { lines } from '../terminal/text';
import { withDatabase } from './with-database';

export const createOrg = (typedSlug: string, ownerEmail: string): Promise<Result> =>
  withDatabase(async (db, { dashboardUrl, publicUrl }) => {
    const { id, slug, token, owner } = await createOrganization(db, { slug: typedSlug, ownerEmail });
    const link = owner.canSignIn ? null : await createPasswordLink(db, owner.email, dashboardUrl);
    return {
      json: { token, id, slug, owner: owner.email, password_link: link },
      text: lines(
        `Created the organization ${slug}, owned by ${owner.email}.`,
        `\nThe owner's token, with every scope. It is not shown again:\n  ${token}`,
        `\nTo set up Terraform and OpenTofu with it:\n  forkless login ${publicUrl} --token ${token}`,
        link && `\nThe owner sets a dashboard password here, once:\n  ${link}`,
      ),
    };
  });

export const resetLink = (email: string): Promise<Result> =>
  withDatabase(async (db, { dashboardUrl }) => {
    const url = await createPasswordLink(db, email, dashboardUrl);
    return { json: { url }, text: url };
  });

export const operator = (email: string, on: boolean): Promise<Result> =>
  withDatabase(async (db) => {
    await setOperator(db, email, on);
    return { json: { email, operator: on }, text: `${email} is ${on ? 'now' : 'no longer'} an operator.` };
  });
