'use client';

import { type BaselineState, getBaseline } from '@forkless/contracts';
import { Button, Stack } from '@mantine/core';
import { type Query, useQuery } from '../api/use-query';
import { MergeNotice } from '../merge/merge-notice';
import { ModuleTrial } from '../preview/module-trial';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { announce } from '../ui/dialogs';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Tabbed } from '../ui/tabbed';
import { Time } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { DraftTab } from './draft-tab';
import { EnforceButton } from './enforce-button';
import { HistoryTab } from './history-tab';
import { ImpactReport } from './impact-report';
import { mergeDrafts } from './merge-drafts';
import { type Draft, useDraft } from './use-draft';
import { WhoWouldFail } from './who-would-fail';

function DraftActions({ draft }: { draft: Draft }) {
  return (
    <>
      {draft.unsaved && (
        <>
          <Button variant="subtle" onClick={draft.discard}>
            Discard
          </Button>
          <ActionButton action={() => draft.save().then(() => announce('Draft saved'))}>
            Save draft
          </ActionButton>
        </>
      )}
      <EnforceButton draft={draft} />
    </>
  );
}

function Baseline({ baseline, reload }: { baseline: BaselineState; reload: Query<BaselineState>['mutate'] }) {
  const org = useOrg();
  const draft = useDraft(baseline, reload);
  const [{ tab }, update] = useUrlState('tab');
  const { enforced } = baseline;
  return (
    <Page
      title="Baseline"
      description={
        enforced ? (
          <>
            Snapshot {enforced.number} is live, Enforced <Time value={enforced.created_at} /> by{' '}
            {enforced.author}.
          </>
        ) : (
          'Nothing is Enforced. Pick rules, see what they do, then Enforce them on every download.'
        )
      }
      actions={org.can('policy:write') && <DraftActions draft={draft} />}
    >
      {draft.overtaken && (
        <MergeNotice
          key={baseline.etag}
          what="The Baseline"
          author={baseline.draft_author}
          versions={draft.overtaken}
          merge={mergeDrafts}
          onMerge={draft.takeMerged}
        />
      )}
      <Tabbed
        value={tab}
        onChange={(value) => update({ tab: value })}
        tabs={{
          Draft: <DraftTab draft={draft} />,
          Preview: (
            <ModuleTrial org={org.slug} request={{ baseline: 'draft' }} revision={baseline.etag}>
              {draft.unsaved && (
                <Notice tone="warn">This previews the saved draft. Save yours to see it here.</Notice>
              )}
            </ModuleTrial>
          ),
          Impact: (
            <Stack gap={36}>
              <WhoWouldFail draft={draft} />
              <ImpactReport draft={draft} />
            </Stack>
          ),
          History: <HistoryTab baseline={baseline} />,
        }}
      />
    </Page>
  );
}

export function BaselinePage() {
  const query = useQuery(getBaseline, { params: useOrg().params });
  return (
    <Loaded query={query} rows={6}>
      {(baseline) => <Baseline baseline={baseline} reload={query.mutate} />}
    </Loaded>
  );
}
