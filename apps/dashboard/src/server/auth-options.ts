import {
  ApiError,
  type Problem,
  type Route,
  type SessionView,
  signInWithOidc,
  signOut,
} from '@forkless/contracts';
import type { NextAuthOptions, User } from 'next-auth';
import type { CredentialsConfig, OAuthConfig } from 'next-auth/providers/index';
import { cookies } from 'next/headers';
import { hasStatus } from '../api/client';
import { SESSION_ROUTES } from '../session/session-routes';
import { safePath } from '../session/safe-path';
import { serverApi } from './api';
import { authCookies, refusalCookie } from './cookies';
import { environment } from './environment';
import { API_UNREACHABLE } from './problems';

declare module 'next-auth' {
  interface User {
    apiToken?: string;
  }
}

const userOf = ({ token, user }: SessionView): User => ({ id: user.id, apiToken: token });
const problemOf = (error: unknown): Problem => (error instanceof ApiError ? error.problem : API_UNREACHABLE);

const passwordProvider = ([id, route]: [string, Route]): CredentialsConfig => ({
  id,
  name: route.summary,
  type: 'credentials',
  credentials: {},
  async authorize(credentials) {
    const api = await serverApi();
    try {
      const input: object = { body: JSON.parse(credentials?.body ?? '{}') as unknown };
      return userOf((await api(route, input)) as unknown as SessionView);
    } catch (error) {
      // An error's message is all that next-auth passes to the form.
      throw new Error(JSON.stringify(problemOf(error)), { cause: error });
    }
  },
});

function oidcProviders(): OAuthConfig<{ sub: string }>[] {
  const { oidc } = environment();
  if (!oidc) return [];
  return [
    {
      id: 'oidc',
      type: 'oauth',
      name: oidc.name,
      wellKnown: `${oidc.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
      clientId: oidc.clientId,
      clientSecret: oidc.clientSecret,
      client: oidc.clientSecret ? {} : { token_endpoint_auth_method: 'none' },
      authorization: { params: { scope: 'openid email profile' } },
      httpOptions: { timeout: 15_000 },
      idToken: true,
      checks: ['pkce', 'state', 'nonce'],
      profile: ({ sub }) => ({ id: sub }),
    },
  ];
}

export const authOptions = (): NextAuthOptions => ({
  secret: environment().secret,
  session: { strategy: 'jwt' },
  cookies: authCookies(),
  pages: { signIn: '/sign-in', error: '/sign-in' },
  providers: [...Object.entries(SESSION_ROUTES).map(passwordProvider), ...oidcProviders()],
  callbacks: {
    // The API verifies the ID token itself, and decides whose account it is.
    async signIn({ user, account }) {
      if (account?.provider !== 'oidc') return true;
      try {
        const body = { id_token: account.id_token ?? '', access_token: account.access_token };
        Object.assign(user, userOf(await (await serverApi())(signInWithOidc, { body })));
        return true;
      } catch (error) {
        const { name, options } = refusalCookie();
        (await cookies()).set(name, problemOf(error).detail, options);
        return false;
      }
    },
    jwt: ({ token, user }) => (user ? { sub: user.id, apiToken: user.apiToken } : token),
    session: ({ session }) => ({ expires: session.expires }),
    redirect: ({ url, baseUrl }) =>
      baseUrl + safePath(url.startsWith(`${baseUrl}/`) ? url.slice(baseUrl.length) : url),
  },
  events: {
    // The dashboard's own pages have ended the session by now, and are told 401.
    async signOut({ token }) {
      try {
        if (token?.apiToken) await (await serverApi(token.apiToken))(signOut, {});
      } catch (error) {
        if (!hasStatus(error, 401)) throw error;
      }
    },
  },
});
