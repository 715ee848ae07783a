import type { FastifyInstance } from 'fastify';
import { ProblemError } from '../problems/problem-error';
import { API_PREFIX } from '../routing/endpoint.decorator';

/** JSON for the admin API, and forms for OAuth. An empty body is no body, whatever its type. */
export function addBodyParsers(server: FastifyInstance): void {
  const parseJson = server.getDefaultJsonParser('error', 'error');
  const asText = { parseAs: 'string' } as const;
  server.removeAllContentTypeParsers();
  server.addContentTypeParser<string>('application/json', asText, (request, text, done) =>
    text === '' ? done(null) : parseJson(request, text, done),
  );
  server.addContentTypeParser<string>('*', asText, (request, text, done) => {
    if (text === '' || request.is404) done(null);
    else if (!request.routeOptions.url?.startsWith(API_PREFIX))
      done(null, Object.fromEntries(new URLSearchParams(text)));
    else done(new ProblemError(415, 'Send the body as JSON, with Content-Type: application/json.'));
  });
}
