import { Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';

/** A dialog that a row opens and the page holds, so that it stays when someone else's change takes the row away. */
export function useRowDialog<Subject>(
  title: (subject: Subject) => string,
  content: (subject: Subject, close: () => void) => ReactNode,
) {
  const [opened, { open, close }] = useDisclosure();
  const [chosen, setChosen] = useState<{ subject: Subject; count: number }>();
  const dialog = (
    <Modal
      opened={opened}
      onClose={close}
      title={chosen && title(chosen.subject)}
      size={480}
      closeOnClickOutside={false}
    >
      {chosen && <div key={chosen.count}>{content(chosen.subject, close)}</div>}
    </Modal>
  );
  function choose(subject: Subject): void {
    setChosen({ subject, count: (chosen?.count ?? 0) + 1 });
    open();
  }
  return [dialog, choose] as const;
}
