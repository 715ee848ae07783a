import { ApiError } from '@forkless/contracts';
import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { Failure } from './states';

export interface ApiFormProps {
  /** A form of `useForm`, whose fields take the API's errors of the same name. */
  form?: { values: object; setErrors: (errors: Record<string, string>) => void };
  submit: () => Promise<unknown>;
  label: string;
  danger?: boolean;
  wide?: boolean;
  disabled?: boolean;
  onCancel?: () => void;
  children?: ReactNode;
}

/** Sends once at a time, and on failure says why and leaves what was typed. */
export function ApiForm({ form, submit, label, danger, wide, disabled, onCancel, children }: ApiFormProps) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Error>();

  async function send(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    // React passes a dialog's events up to the form that opened it.
    event.stopPropagation();
    if (busy) return;
    setBusy(true);
    setFailure(undefined);
    form?.setErrors({});
    try {
      await submit();
    } catch (error) {
      const fields = (error instanceof ApiError && error.problem.errors) || [];
      form?.setErrors(Object.fromEntries(fields.map(({ field, message }) => [field, message])));
      const allShown = form && fields.length > 0 && fields.every(({ field }) => field in form.values);
      if (!allShown) setFailure(error as Error);
    } finally {
      setBusy(false);
    }
  }

  // With GET, a submit before the scripts have loaded would put a password in the address.
  return (
    <form method="post" onSubmit={(event) => void send(event)}>
      <Stack gap="md">
        {children}
        {failure && <Failure error={failure} />}
        <Group justify="flex-end" gap="xs">
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
          )}
          <Button
            type="submit"
            color={danger ? 'red' : 'ink'}
            loading={busy}
            disabled={disabled}
            fullWidth={wide}
          >
            {label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
