import { Button, type ButtonProps, Text } from '@mantine/core';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { refreshQueries } from '../api/use-query';
import { ApiForm } from './api-form';
import { type Dialog, useDialogs } from './dialog-host';
import { notify } from './notify';

/** Tells of a change that was made, and shows its effect. */
export async function announce(message: string): Promise<void> {
  notify(message);
  await refreshQueries();
}

interface DialogButtonProps extends Omit<ButtonProps, 'children'>, Dialog {
  label: string;
}

export function DialogButton({ label, title, large, children, ...button }: DialogButtonProps) {
  const { open, update } = useDialogs();
  const [opened, setOpened] = useState<{ id: string; title: string }>();
  // The dialog follows its button, unless rows have moved and the button now stands for something else.
  useLayoutEffect(() => {
    if (opened?.title === title) update(opened.id, { children });
  }, [update, opened, title, children]);
  return (
    <Button {...button} onClick={() => setOpened({ id: open({ title, large, children }), title })}>
      {label}
    </Button>
  );
}

export const rowButton = { size: 'compact-sm', variant: 'default', fz: 'xs' } as const;

interface ConfirmButtonProps extends ButtonProps {
  label: string;
  title: string;
  /** What is announced afterwards. */
  done: string;
  action: () => Promise<unknown>;
  /** Leaves a page whose subject is gone, which is then not read again. */
  leave?: () => void;
  children: ReactNode;
}

/** An action that is hard to undo, behind a question. */
export function ConfirmButton({ done, action, leave, children, ...dialog }: ConfirmButtonProps) {
  return (
    <DialogButton variant="default" {...dialog}>
      {(close) => (
        <ApiForm
          danger
          label={dialog.label}
          onCancel={close}
          submit={async () => {
            await action();
            close();
            if (!leave) return announce(done);
            notify(done);
            leave();
          }}
        >
          <Text size="sm">{children}</Text>
        </ApiForm>
      )}
    </DialogButton>
  );
}
