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
import { asId, type Call, Endpoint, type Page } from '../core';
import { TokensService } from './tokens.service';

@Controller()
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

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
  current({ auth }: Call<typeof getCurrentToken>): ResponseOf<typeof getCurrentToken> {
    const { token, user, organization, permissions, teams } = auth;
    return {
      id: token.id,
      name: token.name,
      kind: user ? 'personal' : 'service',
      organization,
      email: user?.email ?? null,
      scopes: [...permissions],
      teams: [...teams],
      expires_at: token.expiresAt?.toISOString() ?? null,
    };
  }

  @Endpoint(revokeCurrentToken)
  revokeCurrent({ auth }: Call<typeof revokeCurrentToken>): Promise<void> {
    return this.tokens.revoke(auth, auth.token.id);
  }
}
