import { newSecret } from '@forkless/accounts';
import { approveLogin, type BodyOf, checkLoginRequest, type ResponseOf } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { type Permission, rolePermissions } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { audit, type Call, Endpoint, ProblemError, SETTINGS } from '../core';
import { membershipsOf } from '../organizations/memberships';
import { loginClients } from './login-discovery';

const CODE_LIFETIME_MS = 5 * 60_000;

type LoginRequest = BodyOf<typeof approveLogin>['request'];

function grantedScopes({ scope }: LoginRequest, held: readonly Permission[]): Permission[] {
  if (!held.includes('tokens:own')) return [];
  return held.filter((permission) => permission === 'download' || scope.includes(permission));
}

const callback = ({ redirect_uri, state }: LoginRequest, answer: Record<string, string>): string =>
  `${redirect_uri}?${new URLSearchParams({ ...answer, ...(state !== undefined && { state }) }).toString()}`;

@Controller()
export class ConsentController {
  constructor(
    private readonly db: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint(checkLoginRequest)
  async check({
    auth,
    body: { request },
  }: Call<typeof checkLoginRequest>): Promise<ResponseOf<typeof checkLoginRequest>> {
    const memberships = await membershipsOf(this.db, auth.user.id);
    return {
      client: loginClients[request.client_id].program,
      organizations: memberships.map(({ organization: { slug, name }, role }) => ({
        slug,
        name,
        scopes: grantedScopes(request, rolePermissions[role]),
      })),
      // Terraform and OpenTofu answer an error with a blank page, and go on waiting.
      deny_url:
        request.client_id === 'terraform-cli'
          ? this.settings.dashboardUrl
          : callback(request, { error: 'access_denied' }),
    };
  }

  @Endpoint(approveLogin)
  approve({ auth, body: { request } }: Call<typeof approveLogin>): Promise<ResponseOf<typeof approveLogin>> {
    // The token that comes of it is personal and does not expire, which must be no more than the consenter holds.
    if (!auth.user || auth.token?.expiresAt) {
      throw new ProblemError(
        403,
        'A service token or an expiring token cannot consent. Sign in to the dashboard.',
      );
    }
    const { secret, secretHash } = newSecret('loginCode');
    const scopes = grantedScopes(request, [...auth.permissions]);
    const { tokenName } = loginClients[request.client_id];
    return this.db.$transaction(async (tx) => {
      await tx.loginCode.deleteMany({ where: { expiresAt: { lt: new Date() } } });
      await tx.loginCode.create({
        data: {
          secretHash,
          membership: {
            connect: {
              organizationId_userId: { organizationId: auth.organization.id, userId: auth.personId },
            },
          },
          tokenName,
          redirectUri: request.redirect_uri,
          challenge: request.code_challenge,
          scopes,
          expiresAt: new Date(Date.now() + CODE_LIFETIME_MS),
        },
      });
      await audit(tx, auth, 'login.consent', tokenName, { scopes });
      return { redirect_url: callback(request, { code: secret }) };
    });
  }
}
