import { Consent } from '../../../../auth/consent';
import { requireMe } from '../../../../server/viewer';

export const metadata = { title: 'Allow the command line' };

export default async function Page() {
  await requireMe();
  return <Consent />;
}
