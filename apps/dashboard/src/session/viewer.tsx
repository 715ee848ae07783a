'use client';

import { getMe, type Instance, type Me } from '@forkless/contracts';
import { createContext, type ReactNode, use, useState } from 'react';
import { SWRConfig } from 'swr';
import { useAnyWorkInProgress } from '../ui/leaving';
import { hasStatus } from '../api/client';
import { useQuery } from '../api/use-query';

export interface Viewer {
  me: Me | null;
  instance: Instance;
  /** `me` is who was signed in, kept so that their work in progress is not lost. */
  sessionEnded?: boolean;
}

const ViewerContext = createContext<Viewer | null>(null);

/** Keeps the viewer's session and roles current: a refusal of any call is a reason to read them again. */
export function ViewerProvider({ initial, children }: { initial: Viewer; children: ReactNode }) {
  const query = useQuery(getMe, initial.me && {}, {
    revalidateOnMount: false,
    refreshInterval: 60_000,
    focusThrottleInterval: 0,
  });
  const ended = hasStatus(query.error, 401);
  const working = useAnyWorkInProgress();
  const [signedOut, setSignedOut] = useState(false);
  // Work also ends by being saved in a new session, which the answer under way will tell of.
  if (signedOut ? !ended : ended && !working && !query.isValidating) setSignedOut(ended);
  const me = signedOut ? null : (query.data ?? initial.me);
  const onError = (error: unknown) => hasStatus(error, 401, 403, 404) && void query.mutate();
  return (
    <ViewerContext value={{ me, instance: initial.instance, sessionEnded: ended && working }}>
      <SWRConfig value={{ onError }}>{children}</SWRConfig>
    </ViewerContext>
  );
}

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('This component needs a ViewerProvider above it.');
  return viewer;
}

export function useHost(label: string): { hostname: string; url: string } {
  const { domain, public_url } = useViewer().instance;
  return { hostname: `${label}.${domain}`, url: `${public_url}/_/${label}` };
}
