import { Button, type ButtonProps } from '@mantine/core';
import { useState } from 'react';
import { notifyFailure } from './notify';

/** A button that calls the API at once, and tells of a failure. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);

  function run(): void {
    setBusy(true);
    action()
      .catch(notifyFailure)
      .finally(() => setBusy(false));
  }

  return <Button variant="default" {...button} loading={busy} onClick={run} />;
}
