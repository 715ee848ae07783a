import http, { type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { Refusal, shown } from '@forkless/model';
import { type Limit, overLimit } from '../package/limits';
import { denied, unavailable } from '../refusals';
import { type Access, checkLiteralHost, guardedLookup } from './guard';

const MAX_REDIRECTS = 5;
const SILENCE_MS = 20_000;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface HttpRequest {
  readonly limit: Limit;
  readonly signal?: AbortSignal;
  readonly headers?: OutgoingHttpHeaders;
  /** Makes it a POST. */
  readonly body?: Buffer;
}

export interface HttpAnswer {
  /** False for 404 and 410. Every other failure is thrown. */
  readonly found: boolean;
  /** Where the redirects ended. */
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** The one way by which Forkless reaches an upstream: git's traffic goes through it too. */
export async function request(start: URL, access: Access, options: HttpRequest): Promise<HttpAnswer> {
  let url = start;
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await send(url, access, options);
      const { statusCode: status = 0, headers } = response;
      if (status < 300) return { found: true, url, headers, body: await readBody(response, options.limit) };
      response.destroy();
      if (status === 404 || status === 410) return { found: false, url, headers, body: Buffer.alloc(0) };
      if (status === 401 || status === 403) throw denied(url.host);
      if (status === 429) throw unavailable(`${url.host} is limiting our requests`);
      if (!REDIRECTS.includes(status) || !headers.location)
        throw unavailable(`${url.host} answered ${status}`);
      url = new URL(headers.location, url);
    }
    throw unavailable(`${start.host} redirects more than ${MAX_REDIRECTS} times`);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code = 'an error' } = error as NodeJS.ErrnoException;
    if (options.signal?.aborted) throw unavailable(`${url.host} did not answer in time`, error);
    throw unavailable(`the connection to ${url.host} failed with ${code}`, error);
  }
}

function send(url: URL, access: Access, { signal, headers, body }: HttpRequest): Promise<IncomingMessage> {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new Refusal(
      'blocked_address',
      `The upstream leads to a ${shown(url.protocol)} address. Forkless follows only http and https: publish the module at one.`,
    );
  }
  const isOwn = url.origin === access.origin;
  const isGuarded = !(isOwn && access.trusted);
  const listedOnly = access.needsTls && url.protocol === 'http:';
  if (isGuarded) checkLiteralHost(url, access.privateNetworks, listedOnly);
  return new Promise((resolve, reject) => {
    const outgoing = (url.protocol === 'https:' ? https : http).request(url, {
      method: body ? 'POST' : 'GET',
      headers: {
        'user-agent': 'forkless',
        ...headers,
        ...(isOwn && access.authorization && { authorization: access.authorization }),
      },
      // A pooled socket would skip the look-up, and could be one that a trusted request opened.
      agent: false,
      lookup: isGuarded ? guardedLookup(access.privateNetworks, listedOnly) : undefined,
      timeout: SILENCE_MS,
      signal,
    });
    outgoing.on('timeout', () => outgoing.destroy(unavailable(`${url.host} did not answer in time`)));
    outgoing.on('response', resolve).on('error', reject).end(body);
  });
}

async function readBody(response: IncomingMessage, limit: Limit): Promise<Buffer> {
  if (Number(response.headers['content-length']) > limit.max) {
    response.destroy();
    throw overLimit(limit);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > limit.max) throw overLimit(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
