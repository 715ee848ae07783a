import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { notForkless, request } from '../api/request';
import { CliError } from '../errors';
import { hint } from '../terminal/text';
import { listenForCode } from './callback-server';

const discovery = z.object({
  'login.v1': z.object({
    authz: z.string(),
    token: z.string(),
    ports: z.tuple([z.number(), z.number()]),
  }),
});
const answer = z.object({ access_token: z.string(), error_description: z.string() }).partial();

/** The clients' own login.v1 flow: an authorization code with PKCE. Gives the new token. */
export async function signInWithBrowser(
  url: string,
  scopes: readonly string[],
  openBrowser: boolean,
): Promise<string> {
  const discoveryUrl = `${url}/.well-known/terraform.json`;
  const service = discovery.safeParse((await request(discoveryUrl)).body).data?.['login.v1'];
  if (!service) throw notForkless(url);

  const verifier = randomBytes(32).toString('base64url');
  const state = randomBytes(16).toString('base64url');
  const callback = await listenForCode(service.ports, state);
  const client = { client_id: 'forkless-cli', redirect_uri: callback.redirectUri };
  const consent = new URL(service.authz, discoveryUrl);
  consent.search = new URLSearchParams({
    ...Object.fromEntries(consent.searchParams),
    ...client,
    response_type: 'code',
    scope: scopes.join(' '),
    state,
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    code_challenge_method: 'S256',
  }).toString();

  hint(`Sign in with a browser on this machine:\n\n  ${consent.href}\n`);
  if (openBrowser && /^https?:$/.test(consent.protocol)) void tryToOpen(consent.href);

  const grant = {
    ...client,
    grant_type: 'authorization_code',
    code: await callback.code,
    code_verifier: verifier,
  };
  const { body } = await request(new URL(service.token, discoveryUrl).href, {
    method: 'POST',
    body: new URLSearchParams(grant),
  });
  const { access_token: token, error_description: reason } = answer.safeParse(body).data ?? {};
  if (!token) throw new CliError(`${url} gave no token. ${reason ?? 'Run `forkless login` again.'}`);
  return token;
}

async function tryToOpen(link: string): Promise<void> {
  const failed = (): void => hint('No browser could be started: open the link yourself.');
  const { default: open } = await import('open');
  await open(link).then((browser) => browser.on('error', failed), failed);
}
