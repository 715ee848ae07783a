import {
  createToken,
  getCurrentToken,
  listTokens,
  type ResponseOf,
  revokeCurrentToken,
  revokeToken,
  type TokenView,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import {
  asId,
  type Call,
  Endpoint,
  type Page,
  ProblemError,
  type TokenAuth,
  TokenAuthenticator,
  tokenRefusals,
} from '../core';
import { TokensService } from './tokens.service';

@Controller()
export class TokensController {
  constructor(
    private readonly tokens: TokensService,
    private readonly authenticator: TokenAuthenticator,
  ) {}

  @Endpoint(listTokens)
  list({ auth, query }: Call<typeof listTokens>): Promise<Page<TokenView>> {
    return this.tokens.list(auth, query);
  }

  @Endpoint(createToken)
  create({ auth, body }: Call<typeof createToken>): Promise<ResponseOf<typeof createToken>> {
    return this.tokens.create(auth, body);
  }

  @Endpoint(revokeToken)
  revoke({ auth, params }: Call<typeof revokeToken>): Promise<void> {
    return this.tokens.revoke(auth, asId(params.id, 'token'));
  }

  @Endpoint(getCurrentToken)
  async current(call: Call<typeof getCurrentToken>): Promise<ResponseOf<typeof getCurrentToken>> {
    const { token, user, organization, permissions } = await this.tokenOf(call);
    return {
      id: token.id,
      name: token.name,
      kind: user ? 'personal' : 'service',
      organization,
      email: user?.email ?? null,
      scopes: [...permissions],
      expires_at: token.expiresAt?.toISOString() ?? null,
    };
  }

  @Endpoint(revokeCurrentToken)
  async revokeCurrent(call: Call<typeof revokeCurrentToken>): Promise<void> {
    const auth = await this.tokenOf(call);
    await this.tokens.revoke(auth, auth.token.id);
  }

  private async tokenOf({
    request,
    ip,
  }: Pick<Call<typeof getCurrentToken>, 'request' | 'ip'>): Promise<TokenAuth> {
    const auth = await this.authenticator.authenticate(request.headers.authorization);
    if (typeof auth === 'string') throw new ProblemError(401, tokenRefusals[auth]);
    return { ...auth, ip };
  }
}
