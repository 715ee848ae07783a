import {
  changePassword,
  type SessionView,
  setPassword,
  signIn,
  signInWithOidc,
  signUp,
} from '@forkless/contracts';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { type Call, Endpoint, SETTINGS, SharedRateLimiter } from '../core';
import { IdTokenVerifier } from './id-token.verifier';
import { OidcAccounts } from './oidc-accounts.service';
import { PasswordAccounts } from './password-accounts.service';

/** Every route that takes a password or gives a session. */
@Controller()
export class SessionsController {
  constructor(
    private readonly passwords: PasswordAccounts,
    private readonly oidc: OidcAccounts,
    private readonly idTokens: IdTokenVerifier,
    private readonly limiter: SharedRateLimiter,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint(signUp)
  async signUp({ body, ip }: Call<typeof signUp>): Promise<SessionView> {
    await this.limit(ip);
    return this.passwords.signUp(body, ip);
  }

  @Endpoint(signIn)
  async signIn({ body, ip }: Call<typeof signIn>): Promise<SessionView> {
    await this.limit(ip, body.email);
    return this.passwords.signIn(body, ip);
  }

  @Endpoint(signInWithOidc)
  async signInWithOidc({ body, ip }: Call<typeof signInWithOidc>): Promise<SessionView> {
    await this.limit(ip);
    return this.oidc.signIn(await this.idTokens.verify(body.id_token, body.access_token), ip);
  }

  @Endpoint(setPassword)
  async setPassword({ body, ip }: Call<typeof setPassword>): Promise<SessionView> {
    await this.limit(ip);
    return this.passwords.setPassword(body, ip);
  }

  @Endpoint(changePassword)
  async changePassword({ auth, body, ip }: Call<typeof changePassword>): Promise<void> {
    await this.limit(ip, auth.user.email);
    await this.passwords.changePassword(auth, body);
  }

  /** By account too, or guesses from many addresses would not add up. */
  private async limit(ip: string, email?: string): Promise<void> {
    const perMinute = this.settings.signInsPerMinute;
    await this.limiter.consume({ of: 'sign-ins from one address', perMinute }, ip);
    if (email) await this.limiter.consume({ of: 'sign-ins to one account', perMinute }, email);
  }
}
