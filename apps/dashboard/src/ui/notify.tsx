import { notifications } from '@mantine/notifications';
import { SessionEnded } from '../api/client';
import { SignInAgain } from '../session/sign-in-again';

const common = { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } };

export function notify(message: string): void {
  notifications.show({ ...common, message, role: 'status' });
}

/** Stays until it is dismissed. `outcome` says what did not happen. Gives a function that dismisses it. */
export function notifyFailure(error: Error, outcome = ''): () => void {
  const message = (
    <span style={{ whiteSpace: 'pre-line' }}>
      {outcome} {error.message} {error instanceof SessionEnded && <SignInAgain />}
    </span>
  );
  const id = notifications.show({ ...common, message, color: 'red', autoClose: false });
  return () => notifications.hide(id);
}
