import {
  type BaselineState,
  enforceBaseline,
  getWorkspaceImpact,
  type WorkspaceImpactReport,
} from '@forkless/contracts';
import { Text } from '@mantine/core';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { useDialogs } from '../ui/dialog-host';
import { NoteForm } from '../ui/note-form';
import { Notice } from '../ui/notice';
import { ChangeList } from './change-list';
import { DraftWarnings } from './draft-warnings';
import { FixEffectNotices } from './fix-effects';
import { ImpactAnswer } from './impact-answer';
import type { Draft } from './use-draft';

interface EnforceFormProps {
  reviewed: BaselineState;
  impact: WorkspaceImpactReport | Error;
  close: () => void;
}

/** The state that it shows is the one that it Enforces, whatever happens meanwhile. */
function EnforceForm({ reviewed, impact, close }: EnforceFormProps) {
  const { params } = useOrg();

  async function enforce(note: string): Promise<string> {
    const { enforced } = await api(enforceBaseline, { params, body: { note }, ifMatch: reviewed.etag });
    return `Snapshot ${enforced?.number} is Enforced`;
  }

  return (
    <NoteForm label="Enforce" danger={reviewed.fix_effects.now.length > 0} close={close} action={enforce}>
      <Text size="sm">
        The next download obeys it. Modules that are already installed keep their copy until{' '}
        <code>terraform get -update</code>.
      </Text>
      {impact instanceof Error ? (
        <Notice tone="warn" title="Who would fail could not be worked out">
          {impact.message}
        </Notice>
      ) : (
        <ImpactAnswer report={impact} />
      )}
      <FixEffectNotices effects={reviewed.fix_effects} />
      <ChangeList changes={reviewed.changes} />
      <DraftWarnings warnings={reviewed.warnings} />
    </NoteForm>
  );
}

export function EnforceButton({ draft }: { draft: Draft }) {
  const { params } = useOrg();
  const { open } = useDialogs();
  const nothingNew = !draft.unsaved && draft.check.changes.length === 0 && draft.baseline.enforced !== null;

  async function review(): Promise<void> {
    const reviewed = await draft.save();
    // A failure is shown, and does not stand in the way of an urgent Enforce.
    const impact = await api(getWorkspaceImpact, { params, query: { limit: 1 } }).then(
      (report) =>
        report.baseline_etag === reviewed.etag ? report : new Error('Someone has just changed the Baseline.'),
      (error: Error) => error,
    );
    open({
      title: 'Enforce this Baseline?',
      large: true,
      children: (close) => <EnforceForm reviewed={reviewed} impact={impact} close={close} />,
    });
  }

  return (
    <ActionButton variant="filled" disabled={draft.errors.length > 0 || nothingNew} action={review}>
      Enforce…
    </ActionButton>
  );
}
