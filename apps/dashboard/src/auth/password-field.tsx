import { MIN_PASSWORD_LENGTH } from '@forkless/contracts';
import { TextInput, type TextInputProps } from '@mantine/core';

export function PasswordField({ fresh, ...input }: TextInputProps & { fresh?: boolean }) {
  return (
    <TextInput
      required
      withAsterisk={false}
      type="password"
      label="Password"
      autoComplete={fresh ? 'new-password' : 'current-password'}
      description={fresh && `At least ${MIN_PASSWORD_LENGTH} characters.`}
      {...input}
    />
  );
}

export const emailField = {
  required: true,
  withAsterisk: false,
  type: 'email',
  label: 'Email',
  autoComplete: 'username',
};
