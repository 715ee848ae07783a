import {
  type CallInput,
  getOrgPreview,
  getPreview,
  type Preview,
  type StartedPreview,
  startOrgPreview,
  startPreview,
} from '@forkless/contracts';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import useSWR from 'swr';
import { api } from '../api/client';
import { defaults, once, pollWhile } from '../api/use-query';

export type PreviewRequest = CallInput<typeof startOrgPreview>['body'];

/** What to preview. `revision` changes with whatever else the answer depends on, such as the saved draft. */
export interface PreviewSubject {
  org?: string;
  request: PreviewRequest;
  revision?: string;
}

const options = { ...defaults, ...once };
const isRunning = ({ status }: Preview) => status === 'running';

function start([key]: [subject: string, visit: number]): Promise<StartedPreview> {
  const { org, request: body } = JSON.parse(key) as PreviewSubject;
  return org ? api(startOrgPreview, { params: { org }, body }) : api(startPreview, { body });
}

/** Follows a preview until it ends. */
function usePreviewById(org: string | undefined, id: string | undefined) {
  return useSWR<Preview, Error>(
    id ? ['preview', org, id] : null,
    ([, , id]: [string, string, string]) =>
      org ? api(getOrgPreview, { params: { org, id } }) : api(getPreview, { params: { id } }),
    { ...options, revalidateOnMount: true, ...pollWhile(isRunning, 500) },
  );
}

/** Starts a preview once there is a module and the typing pauses, and follows it. */
export function usePreview(subject: PreviewSubject) {
  const wanted = JSON.stringify(subject);
  const [settled] = useDebouncedValue(wanted, 350);
  const current = wanted === settled;
  // An organization's answer depends on policy that can change, so no earlier visit's is shown.
  const [visit] = useState(Math.random);
  const started = useSWR<StartedPreview, Error>(
    current && subject.request.module ? [settled, visit] : null,
    start,
    {
      ...options,
      revalidateIfStale: Boolean(subject.org),
      revalidateOnFocus: Boolean(subject.org),
    },
  );
  const followed = usePreviewById(
    subject.org,
    started.data?.status === 'running' ? started.data.id : undefined,
  );
  const error = started.error ?? followed.error;
  return {
    data: error || !started.data ? undefined : { ...started.data, ...followed.data },
    error,
    mutate: () => Promise.all([started.mutate(), followed.mutate()]),
  };
}

export type PreviewQuery = ReturnType<typeof usePreview>;
