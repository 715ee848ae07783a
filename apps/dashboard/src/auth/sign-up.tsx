'use client';

import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { signInHref } from '../session/safe-path';
import { startSession } from '../session/sessions';
import { useViewer } from '../session/viewer';
import { ApiForm } from '../ui/api-form';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { AuthCard } from './auth-card';
import { OidcButton } from './oidc-button';
import { emailField, PasswordField } from './password-field';

export function SignUpForm({
  next,
  invitation,
}: {
  next: string;
  invitation?: { token: string; email: string };
}) {
  const form = useForm({ initialValues: { name: '', email: invitation?.email ?? '', password: '' } });
  const body = { ...form.values, name: form.values.name.trim() || undefined, invitation: invitation?.token };
  return (
    <ApiForm wide form={form} label="Create account" submit={() => startSession('sign-up', body, next)}>
      <TextInput label="Name" autoComplete="name" {...form.getInputProps('name')} />
      <TextInput {...emailField} readOnly={invitation !== undefined} {...form.getInputProps('email')} />
      <PasswordField fresh {...form.getInputProps('password')} />
    </ApiForm>
  );
}

export function SignUp({ next }: { next: string }) {
  const open = useViewer().instance.sign_up;
  return (
    <AuthCard
      title="Create an account"
      footer={
        <>
          Have one already? <Link href={signInHref(next)}>Sign in</Link>
        </>
      }
    >
      {open ? (
        <>
          <OidcButton next={next} />
          <SignUpForm next={next} />
        </>
      ) : (
        <Notice tone="info">
          Sign-up is closed on this server. Ask an admin of your organization for an invitation.
        </Notice>
      )}
    </AuthCard>
  );
}
