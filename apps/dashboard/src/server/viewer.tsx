import { getInstance, getMe, type Me } from '@forkless/contracts';
import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import { hasStatus } from '../api/client';
import { signInHref } from '../session/safe-path';
import { type Viewer, ViewerProvider } from '../session/viewer';
import { serverApi, sessionToken } from './api';
import { PATH_HEADER } from './request-headers';

async function loadMe(): Promise<Me | null> {
  const token = await sessionToken();
  if (!token) return null;
  try {
    return await (
      await serverApi(token)
    )(getMe, {});
  } catch (error) {
    if (hasStatus(error, 401)) return null;
    throw error;
  }
}

/** Asks the API on every request, so that a session which ended there has ended here. */
export const loadViewer = cache(async (): Promise<Viewer> => {
  const api = await serverApi();
  const [me, instance] = await Promise.all([loadMe(), api(getInstance, {})]);
  return { me, instance };
});

export async function requireMe(): Promise<Me> {
  const { me } = await loadViewer();
  return me ?? redirect(signInHref((await headers()).get(PATH_HEADER) ?? '/'));
}

export async function WithViewer({ children }: { children: ReactNode }) {
  return <ViewerProvider initial={await loadViewer()}>{children}</ViewerProvider>;
}
