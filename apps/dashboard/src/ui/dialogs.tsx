import { Button, type ButtonProps, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { refreshQueries } from '../api/use-query';
import { ApiForm } from './api-form';

function notify(message: string): void {
  notifications.show({
    message,
    withBorder: true,
    role: 'status',
    closeButtonProps: { 'aria-label': 'Dismiss' },
  });
}

/** Tells of a change that was made, and shows its effect. */
export async function announce(message: string): Promise<void> {
  notify(message);
  await refreshQueries();
}

interface DialogButtonProps extends Omit<ButtonProps, 'children'> {
  label: string;
  title: string;
  large?: boolean;
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, title, large, children, ...button }: DialogButtonProps) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button {...button} onClick={open}>
        {label}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title={title}
        size={large ? 720 : 480}
        closeOnClickOutside={false}
      >
        {children(close)}
      </Modal>
    </>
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
