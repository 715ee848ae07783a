import { Button, type ButtonProps } from '@mantine/core';
import { useRef, useState } from 'react';
import { notifyFailure } from './notify';

/** A button that calls the API at once, and tells of a failure until it is pressed again. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const dismissFailure = useRef<() => void>(undefined);

  function run(): void {
    setBusy(true);
    dismissFailure.current?.();
    action()
      .catch((error: Error) => (dismissFailure.current = notifyFailure(error)))
      .finally(() => setBusy(false));
  }

  return <Button variant="default" {...button} loading={busy} onClick={run} />;
}
