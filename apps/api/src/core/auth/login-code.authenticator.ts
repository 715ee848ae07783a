import { createHash } from 'node:crypto';
import { hashSecret } from '@forkless/accounts';
import { Database } from '@forkless/db';
import type { Permission } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ProblemError } from '../problems/problem-error';
import { actorOf, type Principal } from './principal';

const exchangeSchema = z.object({
  grant_type: z.literal('authorization_code'),
  code: z.string(),
  code_verifier: z.string().min(43).max(128),
  redirect_uri: z.string(),
});

/** The person who consented to a login, with the permissions that they granted. */
export type LoginGrant = Principal<'organization' | 'user'> & {
  readonly code: { readonly secretHash: string; readonly tokenName: string };
};

export const invalidGrant = (): ProblemError =>
  new ProblemError(400, 'The code was used, has expired or is for another request. Log in again.', {
    oauthError: 'invalid_grant',
  });

/** Checks the form that a client sends to the token endpoint of RFC 6749, with PKCE. */
@Injectable()
export class LoginCodeAuthenticator {
  constructor(private readonly db: Database) {}

  /** A wrong try spends the code. A right one leaves that to the transaction that issues the token. */
  async authenticate(body: unknown): Promise<LoginGrant> {
    const { data: form } = exchangeSchema.safeParse(body);
    if (!form) {
      const message = 'Send grant_type=authorization_code with code, code_verifier and redirect_uri.';
      throw new ProblemError(400, message, { oauthError: 'invalid_request' });
    }
    const secretHash = hashSecret(form.code);
    const user = { select: { id: true, email: true, isOperator: true } } as const;
    const organization = { select: { id: true, slug: true } } as const;
    const code = await this.db.loginCode.findUnique({
      where: { secretHash, expiresAt: { gt: new Date() } },
      include: { membership: { select: { user, organization, teams: true } } },
    });
    // The member may have been removed between Prisma's queries.
    if (!code?.membership) throw invalidGrant();
    const challenge = createHash('sha256').update(form.code_verifier).digest('base64url');
    if (challenge !== code.challenge || form.redirect_uri !== code.redirectUri) {
      await this.db.loginCode.deleteMany({ where: { secretHash } });
      throw invalidGrant();
    }
    return {
      ...code.membership,
      actor: actorOf(code.membership.user),
      permissions: new Set(code.scopes as Permission[]),
      sessionId: null,
      token: null,
      code: { secretHash, tokenName: code.tokenName },
    };
  }
}
