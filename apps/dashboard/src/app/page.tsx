import { redirect } from 'next/navigation';
import { loadViewer } from '../server/viewer';

export default async function Start() {
  const { me, instance } = await loadViewer();
  if (!me) redirect(instance.public_preview ? '/playground' : '/sign-in');
  const [first] = me.organizations;
  redirect(first ? `/orgs/${first.slug}` : '/new-organization');
}
