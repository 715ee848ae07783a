import type { Readable } from 'node:stream';
import type { Route } from '@forkless/contracts';
import type { FastifyInstance } from 'fastify';
import { MAX_BODY_VALUES } from '../limits/request-limits';
import { bodyTooLarge, ProblemError } from '../problems/problem-error';
import { API_PREFIX } from '../routing/endpoint.decorator';

const tooManyValues = () =>
  new ProblemError(
    413,
    `The request's body is past the limit of ${MAX_BODY_VALUES.toLocaleString('en-US')} JSON values.`,
  );

const notJson = () => new ProblemError(415, 'Send the body as JSON, with Content-Type: application/json.');

/** A small value takes far more memory than its text, so they are counted, roughly, before they are parsed. */
function hasTooManyValues(text: string): boolean {
  if (text.length <= MAX_BODY_VALUES) return false;
  let values = 0;
  for (const mark of ',[{') {
    for (let at = text.indexOf(mark); at !== -1; at = text.indexOf(mark, at + 1))
      if (++values > MAX_BODY_VALUES) return true;
  }
  return false;
}

async function* chunksOf(payload: Readable, maxBytes: number): AsyncIterable<Uint8Array> {
  let bytes = 0;
  try {
    // The connection must stay open, for a refusal to be heard.
    for await (const chunk of payload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((bytes += chunk.length) > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw new ProblemError(400, 'The upload was cut off. Send it again.');
  } finally {
    payload.resume();
  }
  if (bytes > maxBytes) throw bodyTooLarge(maxBytes);
}

/** JSON or an archive for the admin API, and forms for OAuth. An empty body is no body, whatever its type. */
export function addBodyParsers(server: FastifyInstance): void {
  const parseJson = server.getDefaultJsonParser('error', 'error');
  const asText = { parseAs: 'string' } as const;
  server.removeAllContentTypeParsers();
  server.addContentTypeParser<string>('application/json', asText, (request, text, done) => {
    if (text === '') done(null);
    else if (hasTooManyValues(text)) done(tooManyValues());
    else void parseJson(request, text, done);
  });
  server.addContentTypeParser('application/gzip', (request, payload, done) => {
    const { config, bodyLimit } = request.routeOptions;
    if (request.is404) done(null);
    else if ((config as { largeBody?: Route }).largeBody?.consumes) done(null, chunksOf(payload, bodyLimit));
    else done(notJson());
  });
  server.addContentTypeParser<string>('*', asText, (request, text, done) => {
    if (text === '' || request.is404) done(null);
    else if (!request.routeOptions.url?.startsWith(API_PREFIX))
      done(null, Object.fromEntries(new URLSearchParams(text)));
    else done(notJson());
  });
}
