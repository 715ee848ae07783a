import { revokeCurrentToken } from '@forkless/contracts';
import { connectWith, statusOf } from '../api/connection';
import { serverUrl } from '../api/server-url';
import { messageOf, UsageError } from '../errors';
import type { Result } from '../program/result';
import { hint } from '../terminal/text';
import { possibleConfigFiles } from './client-config';
import { ClientFiles, netrcFile } from './client-files';
import { madeBy, type SavedLogin, savedLogins, saveLogins } from './saved-logins';

export async function logout(typedUrl?: string): Promise<Result> {
  const logins = savedLogins();
  if (!typedUrl && logins.length > 1) {
    throw new UsageError(`Name the server to leave: ${logins.map(({ url }) => url).join(' or ')}.`);
  }
  const url = typedUrl ? serverUrl(typedUrl) : logins[0]?.url;
  if (!url) return { json: { url: null, files: [], revoked: false }, text: 'There is no login to undo.' };

  const login = logins.find((saved) => saved.url === url);
  const files = new ClientFiles();
  const written = login?.files ?? [...possibleConfigFiles(), netrcFile()];
  for (const file of written) files.remove(file, url);
  const changed = files.write(login ? madeBy(login) : written);
  saveLogins(logins.filter((saved) => saved !== login));
  const revoked = login !== undefined && (await revoke(login));
  return {
    json: { url, files: changed, revoked },
    text:
      login || changed.length > 0
        ? `Signed out of ${url}${revoked ? ', and revoked the token' : ''}.`
        : `There is no login to ${url}.`,
  };
}

/** A server that is gone must not keep anyone from signing out. */
export async function revoke({ url, token, own_token: ownToken }: SavedLogin): Promise<boolean> {
  if (!ownToken) return false;
  try {
    await connectWith(url, token).api(revokeCurrentToken, {});
    return true;
  } catch (error) {
    if (statusOf(error) !== 401)
      hint(`The old token is still valid: revoke it in the dashboard. ${messageOf(error)}`);
    return false;
  }
}
