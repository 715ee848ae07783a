import type { PreviewResult, StartedPreview } from '@forkless/contracts';
import { Group, Loader, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { hasStatus } from '../api/client';
import { Notice } from '../ui/notice';
import { Panel } from '../ui/page';
import { Failure } from '../ui/states';
import { OutcomesAndDiff } from './outcomes';
import type { PreviewQuery } from './use-preview';

const STAGES = new Map([
  ['queued', { percent: 20, text: 'Waiting for a worker' }],
  ['fetching', { percent: 45, text: 'Fetching the module from its upstream, which happens once' }],
  ['patching', { percent: 75, text: 'Applying rules and controls' }],
  ['storing', { percent: 90, text: 'Working out the diff' }],
]);

function PreviewProgress({ stage = '' }: { stage?: string }) {
  const { percent, text } = STAGES.get(stage) ?? { percent: 8, text: 'Starting the preview' };
  return (
    <Panel>
      <Group gap="xs" wrap="nowrap" role="status">
        <Loader size={14} />
        <Text size="sm">{text}…</Text>
      </Group>
      <Progress size="xs" value={percent} transitionDuration={400} aria-label="Progress of the preview" />
    </Panel>
  );
}

function Refused({ children }: { children: ReactNode }) {
  return (
    <Notice tone="bad" title="A download would be refused">
      {children}
    </Notice>
  );
}

interface PreviewedProps {
  query: PreviewQuery;
  children: (preview: StartedPreview & { result: PreviewResult }) => ReactNode;
}

/** A preview's progress, its failure or refusal, and then whatever is to be shown of its result. */
export function Previewed({ query, children }: PreviewedProps) {
  const { data: preview } = query;
  const error = query.error ?? (preview?.error && !preview.result ? new Error(preview.error) : undefined);
  if (error && hasStatus(error, 400, 403)) return <Refused>{error.message}</Refused>;
  if (error) return <Failure error={error} retry={() => void query.mutate()} />;
  if (!preview?.result) return <PreviewProgress stage={preview?.stage} />;

  const { result } = preview;
  return (
    <Stack key={preview.id} gap="lg" miw={0}>
      {!result.servable && <Refused>{result.error}</Refused>}
      {preview.version_notes?.map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
      {children({ ...preview, result })}
    </Stack>
  );
}

export function PreviewChanges({ result }: { result: PreviewResult }) {
  const { outcomes, controls, files, warnings } = result;
  return <OutcomesAndDiff rules={outcomes} controls={controls} files={files} warnings={warnings} />;
}
