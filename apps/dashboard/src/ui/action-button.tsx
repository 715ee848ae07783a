import { Button, type ButtonProps } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState } from 'react';

/** A button that calls the API at once, and tells of a failure. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);

  function run(): void {
    setBusy(true);
    action()
      .catch(({ message }: Error) =>
        notifications.show({
          message,
          color: 'red',
          withBorder: true,
          autoClose: false,
          closeButtonProps: { 'aria-label': 'Dismiss' },
        }),
      )
      .finally(() => setBusy(false));
  }

  return <Button variant="default" {...button} loading={busy} onClick={run} />;
}
