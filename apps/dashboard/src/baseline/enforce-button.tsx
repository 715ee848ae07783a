import { type BaselineState, enforceBaseline } from '@forkless/contracts';
import { Modal, Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { ActionButton } from '../ui/action-button';
import { Notice } from '../ui/notice';
import { ChangeList } from './change-list';
import { NoteForm } from '../ui/note-form';
import type { Draft } from './use-draft';

export function EnforceButton({ draft }: { draft: Draft }) {
  const { params } = useOrg();
  // The state that the dialog shows is the one that it Enforces, whatever happens meanwhile.
  const [reviewed, setReviewed] = useState<BaselineState>();
  const close = () => setReviewed(undefined);
  const { problems, changes } = draft.check;
  const nothingNew = !draft.unsaved && changes.length === 0 && draft.baseline.enforced !== null;

  return (
    <>
      <ActionButton
        variant="filled"
        disabled={problems.length > 0 || nothingNew}
        action={async () => setReviewed(await draft.save())}
      >
        Enforce…
      </ActionButton>
      <Modal
        opened={reviewed !== undefined}
        onClose={close}
        size={720}
        title="Enforce this Baseline?"
        closeOnClickOutside={false}
      >
        {reviewed && (
          <NoteForm
            label="Enforce"
            close={close}
            action={async (note) => {
              const { enforced } = await api(enforceBaseline, {
                params,
                body: { note },
                ifMatch: reviewed.etag,
              });
              return `Snapshot ${enforced?.number} is Enforced`;
            }}
          >
            <Text size="sm">
              The next download obeys it. Modules that are already installed keep their copy until{' '}
              <code>terraform get -update</code>.
            </Text>
            <ChangeList changes={reviewed.changes} />
            {reviewed.warnings.length > 0 && <Notice tone="warn">{reviewed.warnings.join('\n')}</Notice>}
          </NoteForm>
        )}
      </Modal>
    </>
  );
}
