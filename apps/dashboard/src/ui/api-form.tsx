import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { hasStatus } from '../api/client';
import { errorAt, fieldErrorsOf, isAt } from '../api/field-errors';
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

/** Puts each error at its field, and says whether all have one on the screen. */
function placeErrors(error: unknown, form: NonNullable<ApiFormProps['form']>, element: Element): boolean {
  const errors = fieldErrorsOf(error);
  const paths = [...element.querySelectorAll<HTMLElement>('[data-path]')].map(({ dataset }) => dataset.path ?? '');
  const valueAt = (path: string) => path.split('.').reduce<unknown>((value, key) => Reflect.get(Object(value) as object, key), form.values);
  form.setErrors(Object.fromEntries(paths.map((path) => [path, errorAt(errors, path, valueAt(path))])));
  return errors.length > 0 && errors.every((each) => paths.some((path) => isAt(path, each)));
}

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
      if (!element.isConnected) notifyFailure(error as Error, `“${label}” failed.`);
      else if (!form || !placeErrors(error, form, element)) setFailure(error as Error);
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
