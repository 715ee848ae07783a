import { issuePasswordLink } from '@forkless/accounts';
import {
  createResetLink,
  getMe,
  type Me,
  type ResponseOf,
  updateMe,
  type UserView,
} from '@forkless/contracts';
import { Database } from '@forkless/db';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { audit, type Call, Endpoint, SETTINGS } from '../core';
import { membershipsOf, presentMembership } from '../organizations/memberships';
import { presentUser } from './sessions';

@Controller()
export class AccountsController {
  constructor(
    private readonly db: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint(getMe)
  async me({ auth }: Call<typeof getMe>): Promise<Me> {
    const [user, memberships] = await Promise.all([
      this.db.user.findUniqueOrThrow({ where: { id: auth.user.id } }),
      membershipsOf(this.db, auth.user.id),
    ]);
    return { ...presentUser(user), organizations: memberships.map(presentMembership) };
  }

  @Endpoint(updateMe)
  rename({ auth, body }: Call<typeof updateMe>): Promise<UserView> {
    return this.db.$transaction(async (tx) => {
      await audit(tx, auth, 'user.update', auth.user.email, body);
      return presentUser(await tx.user.update({ where: { id: auth.user.id }, data: body }));
    });
  }

  @Endpoint(createResetLink)
  async resetLink({ auth, body }: Call<typeof createResetLink>): Promise<ResponseOf<typeof createResetLink>> {
    const { url, expiresAt } = await issuePasswordLink(this.db, auth, body.email, this.settings.dashboardUrl);
    return { url, expires_at: expiresAt.toISOString() };
  }
}
