import { policyLimits, type Problem } from '@forkless/contracts';
import { forwardedHeaders, sessionToken } from './api';
import { environment } from './environment';
import { API_UNREACHABLE, problem } from './problems';

/** The largest that a page sends is an own rule. */
const MAX_BODY_BYTES = policyLimits.ruleBodyBytes;
/** A POST to these answers with a session's token, so only next-auth sends one. */
const SESSION_PATHS = ['sessions', 'users'];

function isSameOrigin({ method, headers }: Request): boolean {
  const site = headers.get('sec-fetch-site');
  if (method === 'GET') return site === null || site === 'same-origin' || site === 'none';
  const origin = URL.parse(headers.get('origin') ?? '');
  return (
    origin !== null &&
    (origin.origin === environment().dashboardUrl.origin || origin.host === headers.get('host'))
  );
}

function refusalOf(request: Request, path: string[]): Problem | undefined {
  if (!isSameOrigin(request))
    return problem(403, 'Forbidden', "Only the dashboard's own pages may send this request.");
  const startsSession = request.method === 'POST' && SESSION_PATHS.includes(path[0] ?? '');
  if (startsSession || path.some((part) => /^\.*$/.test(part))) {
    return problem(404, 'Not Found', 'There is no such route.');
  }
  if (request.headers.has('transfer-encoding'))
    return problem(411, 'Length Required', 'Send a Content-Length.');
  if (Number(request.headers.get('content-length')) > MAX_BODY_BYTES) {
    return problem(413, 'Content Too Large', `The request is larger than ${MAX_BODY_BYTES / 2 ** 20} MiB.`);
  }
  return undefined;
}

const answer = (body: Problem) =>
  Response.json(body, { status: body.status, headers: { 'content-type': 'application/problem+json' } });

const pick = (headers: Headers, ...names: string[]) =>
  Object.fromEntries([...headers].filter(([name]) => names.includes(name)));

/** Passes a page's call to the API with the session's credential, which the page itself never sees. */
export async function proxyToApi(
  request: Request,
  { params }: { params: Promise<{ path: string[] }> },
): Promise<Response> {
  const { path } = await params;
  const refusal = refusalOf(request, path);
  if (refusal) return answer(refusal);

  const token = await sessionToken();
  const url = `${environment().apiUrl}/${path.map(encodeURIComponent).join('/')}${new URL(request.url).search}`;
  const response = await fetch(url, {
    method: request.method,
    headers: {
      ...pick(request.headers, 'content-type', 'if-match'),
      ...(await forwardedHeaders()),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: request.method !== 'GET' && request.headers.has('content-type') ? await request.text() : undefined,
    redirect: 'error',
    signal: request.signal,
  }).catch(() => undefined);
  if (!response) return answer(API_UNREACHABLE);

  return new Response(response.body, {
    status: response.status,
    headers: {
      ...pick(response.headers, 'content-type', 'content-disposition', 'retry-after'),
      'cache-control': 'no-store',
      'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
    },
  });
}
