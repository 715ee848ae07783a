import type { Download } from '@forkless/db';

export type Outcome = Pick<Download, 'outcome' | 'status' | 'reason'>;

export const SERVED: Outcome = { outcome: 'served', status: 204, reason: null };

export const INCOMPLETE: Outcome = {
  outcome: 'incomplete',
  status: 202,
  reason: 'The client had to wait for the build, and has not fetched the module.',
};

export const refused = ({ status, message }: { status: number; message: string }): Outcome => ({
  outcome: 'refused',
  status,
  reason: message,
});
