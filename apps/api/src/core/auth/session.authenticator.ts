import { hashSecret } from '@forkless/accounts';
import { Database } from '@forkless/db';
import { rolePermissions } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import { actorOf, NO_ORGANIZATION, type Principal } from './principal';

export type SignedIn = Principal<'user' | 'sessionId'> & { readonly token: null };

/** Nothing here is cached: signing out, or being removed, ends access at once. */
@Injectable()
export class SessionAuthenticator {
  constructor(private readonly db: Database) {}

  async authenticate(secret: string): Promise<SignedIn | undefined> {
    const session = await this.db.session.findUnique({
      where: { secretHash: hashSecret(secret), expiresAt: { gt: new Date() } },
      select: { id: true, user: { select: { id: true, email: true, isOperator: true } } },
    });
    if (!session) return undefined;
    const { id, user } = session;
    return { ...NO_ORGANIZATION, actor: actorOf(user), user, sessionId: id, token: null };
  }

  async enter(auth: Principal<'user'>, slug: string): Promise<Principal<'organization'> | undefined> {
    const membership = await this.db.membership.findFirst({
      where: { userId: auth.user.id, organization: { slug } },
      select: { role: true, teams: true, organizationId: true },
    });
    if (!membership) return undefined;
    const { organizationId: id, role, teams } = membership;
    return { ...auth, organization: { id, slug }, permissions: new Set(rolePermissions[role]), teams };
  }
}
