import { AccountPage } from '../../../account/account-page';
import { requireMe } from '../../../server/viewer';

export const metadata = { title: 'Your account' };

export default async function Page() {
  return <AccountPage me={await requireMe()} />;
}
