import { redirect } from 'next/navigation';
import { SignUp } from '../../../auth/sign-up';
import { loadViewer } from '../../../server/viewer';
import { safePath } from '../../../session/safe-path';

export const metadata = { title: 'Create an account' };

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const next = safePath((await searchParams).next);
  if ((await loadViewer()).me) redirect(next);
  return <SignUp next={next} />;
}
