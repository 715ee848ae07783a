import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { SignIn } from '../../../auth/sign-in';
import { refusalCookie } from '../../../server/cookies';
import { loadViewer } from '../../../server/viewer';
import { safePath } from '../../../session/safe-path';

export const metadata = { title: 'Sign in' };

const OIDC_FAILED =
  "Signing in through the identity provider did not finish. Try again; the server's log has the cause.";

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const { next, error } = await searchParams;
  if ((await loadViewer()).me) redirect(safePath(next));
  const refusal = (await cookies()).get(refusalCookie().name)?.value ?? OIDC_FAILED;
  return <SignIn next={safePath(next)} refusal={error ? refusal : undefined} />;
}
