import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { hasStatus } from '../api/client';
import { errorsByPath, fieldErrorsOf } from '../api/field-errors';
import { refreshQueries } from '../api/use-query';
import { notifyFailure } from './notify';
import { Failure } from './states';

export interface ApiFormProps {
  /** A form of `useForm`, whose fields take the API's errors at their `data-path`, and within it. */
  form?: { values: object; setErrors: (errors: Record<string, ReactNode>) => void };
  submit: () => Promise<unknown>;
  label: string;
  danger?: boolean;
  wide?: boolean;
  disabled?: boolean;
  onCancel?: () => void;
  children?: ReactNode;
}

const pathOf = (field: Element) => field.getAttribute('data-path') ?? '';

/** Sends once at a time, and on failure says why and leaves what was typed. */
export function ApiForm({ form, submit, label, danger, wide, disabled, onCancel, children }: ApiFormProps) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Error>();

  async function send(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    const element = event.currentTarget;
    if (busy) return;
    setBusy(true);
    setFailure(undefined);
    form?.setErrors({});
    try {
      await submit();
    } catch (error) {
      // Those on the screen: a form's values can hold others.
      const fields = [...element.querySelectorAll('[data-path]')];
      const { byPath, complete } = errorsByPath(fieldErrorsOf(error), fields.map(pathOf), form?.values);
      form?.setErrors(byPath);
      // In a long form, the field may be far from the button.
      fields.find((field) => byPath[pathOf(field)])?.scrollIntoView({ block: 'center' });
      if (!element.isConnected) notifyFailure(error as Error, `“${label}” failed.`);
      else if (!form || !complete) setFailure(error as Error);
      // The page is out of date.
      if (hasStatus(error, 404, 409, 412)) await refreshQueries();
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
