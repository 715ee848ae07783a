import { Modal } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { usePathname } from 'next/navigation';
import { createContext, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { useWorkInProgress } from './leaving';

export interface Dialog {
  title: string;
  large?: boolean;
  children: (close: () => void) => ReactNode;
}

interface Shown extends Dialog {
  id: string;
  path: string;
  opened: boolean;
}

interface Dialogs {
  /** Gives the id that `update` takes. */
  open: (dialog: Dialog) => string;
  update: (id: string, changes: Partial<Shown>) => void;
  askBeforeClosing: (question: string | undefined) => void;
}

const DialogsContext = createContext<Dialogs | null>(null);

export function useDialogs(): Dialogs {
  const dialogs = use(DialogsContext);
  if (!dialogs) throw new Error('This component needs a DialogHost above it.');
  return dialogs;
}

/** Within a dialog: while there is a question, it is asked before Escape, the cross or leaving the page. */
export function useAskBeforeClosing(question: string | undefined): void {
  const { askBeforeClosing } = useDialogs();
  useEffect(() => {
    askBeforeClosing(question);
    return () => askBeforeClosing(undefined);
  }, [askBeforeClosing, question]);
}

/** A page's dialog stands here, and so outlives its button: one that vanished with its row would look like a success. */
export function DialogHost({ children }: { children: ReactNode }) {
  const path = usePathname();
  const [shown, setShown] = useState<Shown>();
  const [question, askBeforeClosing] = useState<string>();
  const dialogs = useMemo(
    (): Dialogs => ({
      open(dialog) {
        const id = randomId();
        setShown({ ...dialog, id, path, opened: true });
        return id;
      },
      update: (id, changes) => setShown((now) => (now?.id === id ? { ...now, ...changes } : now)),
      askBeforeClosing,
    }),
    [path],
  );
  if (shown && shown.path !== path) setShown(undefined);
  const opened = shown?.opened ?? false;
  const close = () => shown && dialogs.update(shown.id, { opened: false });
  useWorkInProgress(opened, question);

  return (
    <DialogsContext value={dialogs}>
      {children}
      <Modal
        opened={opened}
        onClose={() => (!question || window.confirm(question)) && close()}
        title={shown?.title}
        size={shown?.large ? 720 : 480}
        closeOnClickOutside={false}
      >
        <div key={shown?.id}>{shown?.children(close)}</div>
      </Modal>
    </DialogsContext>
  );
}
