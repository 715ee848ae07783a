import type { Preview } from '@forkless/contracts';
import { Group, Loader, Progress, Stack, Text } from '@mantine/core';
import { Notice } from '../ui/notice';
import { Panel } from '../ui/page';
import { Failure } from '../ui/states';
import { OutcomesAndDiff } from './outcomes';
import { type PreviewSubject, usePreview } from './use-preview';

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

interface PreviewViewProps {
  query: { data: Preview | undefined; error: Error | undefined; mutate: () => Promise<unknown> };
}

export function PreviewView({ query }: PreviewViewProps) {
  const { data: preview } = query;
  const error = query.error ?? (preview?.error && !preview.result ? new Error(preview.error) : undefined);
  if (error) return <Failure error={error} retry={() => void query.mutate()} />;
  if (!preview?.result) return <PreviewProgress stage={preview?.stage} />;

  const { result } = preview;
  return (
    <Stack key={preview.id} gap="lg" miw={0}>
      {!result.servable && (
        <Notice tone="bad" title="A download would be refused">
          {result.error}
        </Notice>
      )}
      <OutcomesAndDiff
        rules={result.outcomes}
        controls={result.controls}
        files={result.files}
        warnings={result.warnings}
      />
    </Stack>
  );
}

export function LivePreview(subject: PreviewSubject) {
  return <PreviewView query={usePreview(subject)} />;
}
