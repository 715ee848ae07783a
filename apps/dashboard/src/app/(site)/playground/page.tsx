import { Playground } from '../../../playground/playground';
import { loadViewer, requireMe } from '../../../server/viewer';

export const metadata = { title: 'Playground' };

export default async function Page() {
  if (!(await loadViewer()).instance.public_preview) await requireMe();
  return <Playground />;
}
