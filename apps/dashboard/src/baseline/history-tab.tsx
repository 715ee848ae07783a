import {
  type BaselineSnapshot,
  type BaselineState,
  diffBaseline,
  listSnapshots,
  type PastSnapshot,
  rollBackBaseline,
  stopBaseline,
} from '@forkless/contracts';
import { Autocomplete, Group, Stack, Text } from '@mantine/core';
import { type ComponentProps, useState } from 'react';
import { api } from '../api/client';
import { useFresh } from '../api/use-fresh';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { DialogButton, rowButton } from '../ui/dialogs';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty, Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Time } from '../ui/text';
import { ChangeList } from './change-list';
import { ConfigSummary } from './config-summary';
import { FixEffectNotices } from './fix-effects';
import { NoteForm } from '../ui/note-form';

function Difference({ from, to }: { from: string; to: string }) {
  const query = useQuery(diffBaseline, { params: useOrg().params, query: { from, to } });
  return (
    <Loaded query={query} rows={2}>
      {({ changes }) => <ChangeList changes={changes} />}
    </Loaded>
  );
}

interface StepFormProps extends Omit<ComponentProps<typeof NoteForm>, 'disabled'> {
  /** A snapshot's number, or `none`. */
  to: string;
}

/** It cannot be sent before it has said what the step destroys. */
function StepForm({ to, children, ...form }: StepFormProps) {
  const query = useFresh(
    useQuery(diffBaseline, { params: useOrg().params, query: { from: 'enforced', to } }),
  );
  return (
    <NoteForm {...form} disabled={!query.data}>
      {children}
      <Loaded query={query} rows={2}>
        {({ changes, fix_effects: effects }) => (
          <>
            <FixEffectNotices effects={effects} />
            {to !== 'none' && <ChangeList changes={changes} />}
          </>
        )}
      </Loaded>
    </NoteForm>
  );
}

function SnapshotDetails({ snapshot: { number, config } }: { snapshot: BaselineSnapshot }) {
  const [other, setOther] = useState(number > 1 ? String(number - 1) : 'draft');
  const earlier = Array.from({ length: Math.min(number - 1, 10) }, (_, back) => String(number - back - 1));
  return (
    <Stack>
      <ConfigSummary config={config} />
      <Autocomplete
        label="Compare with"
        description="A snapshot's number, draft or enforced. The list goes from that one to this."
        data={['enforced', 'draft', ...earlier]}
        filter={({ options }) => options}
        value={other}
        onChange={setOther}
      />
      {/^(draft|enforced|\d+)$/.test(other) && <Difference from={other} to={String(number)} />}
    </Stack>
  );
}

function RollBack({ number, etag }: { number: number; etag: string }) {
  const { params } = useOrg();
  return (
    <DialogButton {...rowButton} large label="Roll back" title={`Roll back to snapshot ${number}?`}>
      {(close) => (
        <StepForm
          to={String(number)}
          label="Roll back"
          close={close}
          action={async (note) => {
            await api(rollBackBaseline, { params, body: { snapshot: number, note }, ifMatch: etag });
            return `Rolled back to snapshot ${number}`;
          }}
        >
          <Text size="sm">A copy of it is Enforced as the next snapshot. The draft stays as it is.</Text>
        </StepForm>
      )}
    </DialogButton>
  );
}

function Stop({ etag }: { etag: string }) {
  const { params } = useOrg();
  return (
    <DialogButton variant="default" label="Stop enforcing" title="Stop enforcing the Baseline?">
      {(close) => (
        <StepForm
          to="none"
          danger
          label="Stop enforcing"
          close={close}
          action={async (note) => {
            await api(stopBaseline, { params, body: { note }, ifMatch: etag });
            return 'No Baseline is Enforced';
          }}
        >
          <Text size="sm">
            Downloads will arrive without its rules, controls and limits. The draft and the history stay.
          </Text>
        </StepForm>
      )}
    </DialogButton>
  );
}

type Step = Pick<PastSnapshot, 'id' | 'author' | 'note' | 'created_at'> & {
  snapshot: PastSnapshot;
  stop?: true;
};

/** Newest first: the stop that ended a snapshot stands above it. */
const stepsOf = (snapshot: PastSnapshot): Step[] => [
  ...(snapshot.stopped
    ? [{ ...snapshot.stopped, id: `stop ${snapshot.id}`, snapshot, stop: true as const }]
    : []),
  { ...snapshot, snapshot },
];

function StepName({ step: { snapshot, stop } }: { step: Step }) {
  return (
    <>
      <Group gap="xs" fw={500} wrap="nowrap" style={{ whiteSpace: 'nowrap' }}>
        {stop ? 'Stopped enforcing' : `Snapshot ${snapshot.number}`}{' '}
        {snapshot.enforced && <Status value="live" />}
      </Group>
      {!stop && snapshot.restored_from && <Hint>A copy of {snapshot.restored_from}</Hint>}
    </>
  );
}

export function HistoryTab({ baseline: { etag, enforced } }: { baseline: BaselineState }) {
  const { params, can } = useOrg();
  const mayWrite = can('policy:write');
  return (
    <Section
      title="Snapshots"
      description="Each Enforce freezes the draft, with the definitions of its rules."
      actions={mayWrite && enforced && <Stop etag={etag} />}
    >
      <PagedTable
        label="Snapshots"
        route={listSnapshots}
        input={{ params }}
        rowsOf={stepsOf}
        empty={<Empty title="Nothing was Enforced yet" />}
        columns={{
          Change: (step) => <StepName step={step} />,
          Note: ({ note }) => note,
          Author: ({ author }) => author,
          When: ({ created_at }) => <Time value={created_at} />,
          Actions: ({ snapshot, stop }) =>
            !stop && (
              <>
                {mayWrite && !snapshot.enforced && <RollBack number={snapshot.number} etag={etag} />}
                <DialogButton {...rowButton} large label="Compare" title={`Snapshot ${snapshot.number}`}>
                  {() => <SnapshotDetails snapshot={snapshot} />}
                </DialogButton>
              </>
            ),
        }}
      />
    </Section>
  );
}
