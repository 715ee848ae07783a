'use client';

import { getMe, type Instance, type Me } from '@forkless/contracts';
import { createContext, type ReactNode, use } from 'react';
import { SWRConfig } from 'swr';
import { hasStatus } from '../api/client';
import { useQuery } from '../api/use-query';

export interface Viewer {
  me: Me | null;
  instance: Instance;
}

const ViewerContext = createContext<Viewer | null>(null);

/** Keeps the viewer's session and roles current: a refusal of any call is a reason to read them again. */
export function ViewerProvider({ initial, children }: { initial: Viewer; children: ReactNode }) {
  const query = useQuery(getMe, initial.me && {}, { revalidateOnMount: false, refreshInterval: 60_000 });
  const me = hasStatus(query.error, 401) ? null : (query.data ?? initial.me);
  const onError = (error: unknown) => hasStatus(error, 401, 403, 404) && void query.mutate();
  return (
    <ViewerContext value={{ me, instance: initial.instance }}>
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
