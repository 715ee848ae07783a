import { createHash } from 'node:crypto';
import { hashSecret, issueToken } from '@forkless/accounts';
import { Database } from '@forkless/db';
import type { Permission } from '@forkless/model';
import { Controller } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { actorOf, ClientAddresses, ProtocolRoute } from '../core';
import { TOKEN_PATH } from './login-discovery';

const exchangeSchema = z.object({
  grant_type: z.literal('authorization_code'),
  code: z.string(),
  code_verifier: z.string().min(43).max(128),
  redirect_uri: z.string(),
});

function refuse(reply: FastifyReply, error: string, description: string): object {
  reply.code(400);
  return { error, error_description: description };
}

/** The token endpoint of RFC 6749, with PKCE. */
@Controller()
export class CodeExchangeController {
  constructor(
    private readonly db: Database,
    private readonly addresses: ClientAddresses,
  ) {}

  @ProtocolRoute('POST', TOKEN_PATH)
  async exchange(request: FastifyRequest, reply: FastifyReply): Promise<object> {
    reply.header('cache-control', 'no-store');
    const parsed = exchangeSchema.safeParse(request.body);
    if (!parsed.success) {
      return refuse(
        reply,
        'invalid_request',
        'Send grant_type=authorization_code with code, code_verifier and redirect_uri.',
      );
    }
    return (
      (await this.redeem(parsed.data, this.addresses.of(request))) ??
      refuse(
        reply,
        'invalid_grant',
        'The code was used, has expired or is for another request. Log in again.',
      )
    );
  }

  private redeem(form: z.infer<typeof exchangeSchema>, ip: string): Promise<object | undefined> {
    return this.db.$transaction(async (tx) => {
      const where = { secretHash: hashSecret(form.code), expiresAt: { gt: new Date() } };
      const code = await tx.loginCode.findUnique({
        where,
        include: { membership: { include: { user: true, organization: true } } },
      });
      // A wrong try spends the code too.
      if (!code || (await tx.loginCode.deleteMany({ where })).count === 0) return undefined;
      const challenge = createHash('sha256').update(form.code_verifier).digest('base64url');
      if (challenge !== code.challenge || form.redirect_uri !== code.redirectUri) return undefined;
      const { user, organization } = code.membership;
      const { secret } = await issueToken(
        tx,
        { actor: actorOf(user), ip },
        {
          organizationId: organization.id,
          makerId: user.id,
          kind: 'personal',
          name: code.tokenName,
          scopes: code.scopes as Permission[],
        },
      );
      return {
        access_token: secret,
        token_type: 'bearer',
        scope: code.scopes.join(' '),
        organization: organization.slug,
      };
    });
  }
}
