import { Checkbox, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';

interface CredentialValues {
  credential: string;
  clear: boolean;
}

interface CredentialProps {
  form: Pick<UseFormReturnType<CredentialValues>, 'getInputProps'> & { values: CredentialValues };
  isStored: boolean;
  /** For when none is stored. */
  description: string;
}

/** A stored credential is never shown. It can only be kept, replaced or removed. */
export function CredentialFields({ form, isStored, description }: CredentialProps) {
  return (
    <>
      <TextInput
        type="password"
        autoComplete="new-password"
        label="Credential"
        description={isStored ? 'Leave it empty to keep the stored one.' : description}
        disabled={form.values.clear}
        {...form.getInputProps('credential')}
      />
      {isStored && (
        <Checkbox
          label="Remove the stored credential"
          {...form.getInputProps('clear', { type: 'checkbox' })}
        />
      )}
    </>
  );
}
