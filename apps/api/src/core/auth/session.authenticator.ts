import { hashSecret } from '@forkless/accounts';
import { Database } from '@forkless/db';
import { rolePermissions } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import { actorOf, type OrgAuth, type UserAuth } from './auth-context';

/** Nothing here is cached: signing out, or being removed, ends access at once. */
@Injectable()
export class SessionAuthenticator {
  constructor(private readonly db: Database) {}

  async authenticate(secret: string): Promise<UserAuth | undefined> {
    const session = await this.db.session.findUnique({
      where: { secretHash: hashSecret(secret), expiresAt: { gt: new Date() } },
      select: { id: true, user: { select: { id: true, email: true, isOperator: true } } },
    });
    if (!session) return undefined;
    return { actor: actorOf(session.user), user: session.user, sessionId: session.id, token: null };
  }

  async enter(auth: UserAuth, slug: string): Promise<OrgAuth | undefined> {
    const membership = await this.db.membership.findFirst({
      where: { userId: auth.user.id, organization: { slug } },
      select: { role: true, organizationId: true },
    });
    if (!membership) return undefined;
    const organization = { id: membership.organizationId, slug };
    return {
      ...auth,
      organization,
      personId: auth.user.id,
      permissions: new Set(rolePermissions[membership.role]),
    };
  }
}
