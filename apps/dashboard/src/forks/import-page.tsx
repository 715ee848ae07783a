'use client';

import type { ForkImport } from '@forkless/contracts';
import { Box, Group, Loader, Text } from '@mantine/core';
import { OwnEditor } from '../own-rules/own-page';
import { useOrg } from '../session/org';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { Failure } from '../ui/states';
import { Prose } from '../ui/text';
import { ImportForm } from './import-form';
import { ImportReport, NoRule } from './import-report';
import { Replacement } from './replacement';
import { useImport } from './use-import';

const STAGES: Record<ForkImport['stage'], string> = {
  queued: 'Waiting for a worker',
  fetching_fork: 'Fetching the fork',
  fetching_upstream: "Reading the upstream's releases",
  comparing: 'Comparing the two, and proving the rule',
  done: 'Opening the rule',
};

/** The form until an import has a rule, and then the editor with that rule in it. */
export function ImportPage() {
  const { href } = useOrg();
  const { id, query, follow } = useImport();
  const { data, error } = query;
  const result = data?.result;
  if (result?.rule) {
    const { rule } = result;
    const report = (ruleId: string | undefined) => (
      <>
        <ImportReport result={result} />
        <Replacement rule={rule} ruleId={ruleId} />
      </>
    );
    return <OwnEditor key={id} noun="rule" imported={{ id, yaml: rule.yaml, report }} />;
  }

  const isRunning = Boolean(id) && !error && (!data || data.status === 'running');
  return (
    <Page
      back={{ href: href('/rules'), label: 'Own rules' }}
      title="Import a fork"
      description="Forkless compares a fork with its upstream, and writes the rule that gives the same module. Nothing is saved until you save that rule."
    >
      <Box maw={820}>
        <ImportForm isRunning={isRunning} onImport={follow}>
          {isRunning && (
            <Group gap="xs" wrap="nowrap" role="status">
              <Loader size={14} />
              <Text size="sm">{STAGES[data?.stage ?? 'queued']}…</Text>
            </Group>
          )}
          {error && <Failure error={error} retry={() => void query.mutate()} />}
          {data?.error && (
            <Notice tone="bad">
              <Prose text={data.error} />
            </Notice>
          )}
          {result && <NoRule result={result} />}
        </ImportForm>
      </Box>
    </Page>
  );
}
