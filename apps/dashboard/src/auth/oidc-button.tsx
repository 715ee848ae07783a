import { Divider } from '@mantine/core';
import { signIn } from 'next-auth/react';
import { useViewer } from '../session/viewer';
import { ActionButton } from '../ui/action-button';

export function OidcButton({ next }: { next: string }) {
  const name = useViewer().instance.oidc_name;
  if (!name) return null;
  return (
    <>
      <ActionButton action={() => signIn('oidc', { callbackUrl: next })}>Continue with {name}</ActionButton>
      <Divider label="or" />
    </>
  );
}
