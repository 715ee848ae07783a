import { type BaselineState, enforceBaseline } from '@forkless/contracts';
import { Text } from '@mantine/core';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { useDialogs } from '../ui/dialog-host';
import { NoteForm } from '../ui/note-form';
import { Notice } from '../ui/notice';
import { ChangeList } from './change-list';
import { FixEffectNotices } from './fix-effects';
import type { Draft } from './use-draft';

/** The state that it shows is the one that it Enforces, whatever happens meanwhile. */
function EnforceForm({ reviewed, close }: { reviewed: BaselineState; close: () => void }) {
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
      <FixEffectNotices effects={reviewed.fix_effects} />
      <ChangeList changes={reviewed.changes} />
      {reviewed.warnings.length > 0 && <Notice tone="warn">{reviewed.warnings.join('\n')}</Notice>}
    </NoteForm>
  );
}

export function EnforceButton({ draft }: { draft: Draft }) {
  const { open } = useDialogs();
  const nothingNew = !draft.unsaved && draft.check.changes.length === 0 && draft.baseline.enforced !== null;

  async function review(): Promise<void> {
    const reviewed = await draft.save();
    open({
      title: 'Enforce this Baseline?',
      large: true,
      children: (close) => <EnforceForm reviewed={reviewed} close={close} />,
    });
  }

  return (
    <ActionButton variant="filled" disabled={draft.errors.length > 0 || nothingNew} action={review}>
      Enforce…
    </ActionButton>
  );
}
