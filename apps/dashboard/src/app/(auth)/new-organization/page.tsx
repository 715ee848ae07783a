import { NewOrganization } from '../../../auth/new-organization';
import { requireMe } from '../../../server/viewer';

export const metadata = { title: 'Create an organization' };

export default async function Page() {
  await requireMe();
  return <NewOrganization />;
}
