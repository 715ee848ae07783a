import { emailSchema } from '@forkless/model';
import type { Logger } from '@forkless/service';
import type { ProxySettings, Settings } from '@forkless/settings';
import { request, timeLimit, unguardedAccess } from '@forkless/upstream';
import { Inject, Injectable } from '@nestjs/common';
import { createRemoteJWKSet, customFetch, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { LOGGER, ProblemError, SETTINGS } from '../core';

const TIMEOUT_MS = 5000;
const ANSWER_BYTES = { max: 2 ** 20, text: '1 MB for an answer' };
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

async function getJson(href: string, proxy?: ProxySettings, authorization?: string): Promise<unknown> {
  const url = new URL(href);
  const { found, status, body } = await request(url, unguardedAccess(url, proxy, authorization), {
    headers: { accept: 'application/json, application/jwk-set+json' },
    signal: timeLimit(TIMEOUT_MS),
    limit: ANSWER_BYTES,
  });
  if (!found) throw new Error(`${href} answered ${status}`);
  return JSON.parse(new TextDecoder().decode(body));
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
    const { proxy } = this.settings;
    const found = discoverySchema.parse(await getJson(`${base}/.well-known/openid-configuration`, proxy));
    if (found.issuer.replace(/\/$/, '') !== base)
      throw new Error(`The provider calls itself ${found.issuer}`);
    const keys = createRemoteJWKSet(new URL(found.jwks_uri), {
      [customFetch]: async (url) => Response.json(await getJson(url, proxy)),
    });
    return { ...found, keys };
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
      const more = claimsSchema.parse(await getJson(userInfo, this.settings.proxy, `Bearer ${accessToken}`));
      if (more.sub === claims.sub) claims = more;
    }
    const verifiedEmail = claims.email_verified ? claims.email : undefined;
    return { issuer, subject: claims.sub, verifiedEmail, name: claims.name };
  }
}
