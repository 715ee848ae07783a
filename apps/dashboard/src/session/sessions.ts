import { ApiError, problemSchema, signOut as deleteSession } from '@forkless/contracts';
import { signIn, signOut } from 'next-auth/react';
import type { z } from 'zod';
import { api, hasStatus } from '../api/client';
import { abandonWork } from '../ui/leaving';
import type { SESSION_ROUTES } from './session-routes';

type Routes = typeof SESSION_ROUTES;

/** A whole page load, so that nothing read as one person or member is shown as another. The form stays busy. */
export function reloadAt(url: string): Promise<never> {
  window.location.assign(url);
  return new Promise(() => undefined);
}

export async function startSession<Way extends keyof Routes>(
  way: Way,
  body: z.input<Routes[Way]['body']>,
  next: string,
): Promise<never> {
  const result = await signIn(way, { body: JSON.stringify(body), redirect: false, callbackUrl: '/' });
  if (result?.error?.startsWith('{')) throw new ApiError(problemSchema.parse(JSON.parse(result.error)));
  if (!result?.ok || result.error || result.url?.includes('csrf=true')) {
    throw new Error('Signing in failed. Allow cookies for this site, and try again.');
  }
  return reloadAt(next);
}

/** The API is asked first, since next-auth reports a success whatever became of the session. */
export async function endSession(next: string): Promise<never> {
  try {
    await api(deleteSession, {});
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
  }
  // This only removes a cookie that is worthless by now.
  await signOut({ redirect: false, callbackUrl: '/' }).catch(() => undefined);
  abandonWork();
  return reloadAt(next);
}
