import { emailSchema } from '@forkless/model';
import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { LOGGER, ProblemError, SETTINGS } from '../core';

const TIMEOUT_MS = 5000;
const MAX_AGE = '10 minutes';

const discoverySchema = z.object({
  issuer: z.string(),
  jwks_uri: z.url(),
  userinfo_endpoint: z.url().optional(),
});
const claimsSchema = z.object({
  sub: z.string().min(1),
  email: emailSchema.optional().catch(undefined),
  // Some providers send a string.
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
  name: z.string().trim().min(1).max(100).optional().catch(undefined),
});

type Provider = z.infer<typeof discoverySchema> & { keys: JWTVerifyGetKey };

export interface OidcIdentity {
  readonly issuer: string;
  readonly subject: string;
  readonly verifiedEmail: string | undefined;
  readonly name: string | undefined;
}

async function getJson(url: string, headers?: Record<string, string>): Promise<unknown> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
}

/** These are the provider's trouble. jose's other errors are the token's. */
const isProviderFault = (error: unknown): boolean =>
  !(error instanceof errors.JOSEError) ||
  ['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'].includes(error.code);

@Injectable()
export class IdTokenVerifier {
  private provider?: Provider;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async verify(idToken: string, accessToken: string | undefined): Promise<OidcIdentity> {
    const { oidc } = this.settings;
    if (!oidc)
      throw new ProblemError(404, 'This server has no OpenID Connect provider. Sign in with a password.');
    try {
      this.provider ??= await this.discover(oidc.issuer);
      return await this.identify(this.provider, oidc.clientId, idToken, accessToken);
    } catch (error) {
      if (!isProviderFault(error)) {
        throw new ProblemError(
          401,
          `The ID token is not valid (${(error as Error).message}). Sign in again.`,
        );
      }
      this.logger.error({ err: error }, 'The OpenID Connect provider failed');
      throw new ProblemError(
        502,
        `${oidc.name} did not answer as it should. Try again, or tell the operator.`,
      );
    }
  }

  private async discover(issuer: string): Promise<Provider> {
    const base = issuer.replace(/\/$/, '');
    const found = discoverySchema.parse(await getJson(`${base}/.well-known/openid-configuration`));
    if (found.issuer.replace(/\/$/, '') !== base)
      throw new Error(`The provider calls itself ${found.issuer}`);
    return { ...found, keys: createRemoteJWKSet(new URL(found.jwks_uri), { timeoutDuration: TIMEOUT_MS }) };
  }

  private async identify(
    provider: Provider,
    audience: string,
    idToken: string,
    accessToken?: string,
  ): Promise<OidcIdentity> {
    const { issuer, keys, userinfo_endpoint: userInfo } = provider;
    const { payload } = await jwtVerify(idToken, keys, {
      issuer,
      audience,
      maxTokenAge: MAX_AGE,
      clockTolerance: 60,
      requiredClaims: ['sub', 'exp'],
    });
    let claims = claimsSchema.parse(payload);
    if (!claims.email && accessToken && userInfo) {
      const more = claimsSchema.parse(await getJson(userInfo, { authorization: `Bearer ${accessToken}` }));
      if (more.sub === claims.sub) claims = more;
    }
    const verifiedEmail = claims.email_verified ? claims.email : undefined;
    return { issuer, subject: claims.sub, verifiedEmail, name: claims.name };
  }
}
