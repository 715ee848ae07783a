import { Anchor } from '@mantine/core';

/** In another tab, since this one holds what was typed. The new session's cookie serves both. */
export function SignInAgain() {
  return (
    <Anchor href="/sign-in" target="_blank" underline="always">
      Sign in again in a new tab
    </Anchor>
  );
}
