import type { Problem } from '@forkless/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ProblemError } from '../core';
import { locationHeader, queryOf } from './protocol-request';

type Failure = Pick<ProblemError, 'status' | 'message'>;

const LONGEST_LINE = 1500;

/** Fit for a status line or a header. */
const oneLine = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[^\x20-\x7e]/g, '?')
    .slice(0, LONGEST_LINE);

function sendText(reply: FastifyReply, status: number, detail: string): void {
  reply
    .code(status)
    .headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' })
    .type('text/plain; charset=utf-8')
    .send(`${detail}\n`);
}

/** Of most requests a client shows only the status line, so the reason phrase carries the sentence too. */
export function sendRefusal(
  { status, message }: Failure,
  _request: FastifyRequest,
  reply: FastifyReply,
): void {
  if (status === 401) reply.header('www-authenticate', 'Bearer realm="Forkless", Basic realm="Forkless"');
  reply.raw.statusMessage = oneLine(message);
  sendText(reply, status, message);
}

/** Clients print the body of a 422, and nothing of an upstream's 502 or 504. */
export function sendDownloadRefusal(problem: Failure, request: FastifyRequest, reply: FastifyReply): void {
  const status = [400, 502, 504].includes(problem.status) ? 422 : problem.status;
  sendRefusal({ status, message: problem.message }, request, reply);
}

/**
 * Of a URL source's failure a client shows only the number. But it prints a location that it cannot read, so the
 * sentence is sent as one. It must never be readable: a space before the first colon rules out a URL, and without
 * `::`, `//` or the markers that the client's detectors look for anywhere in it, nothing else claims it.
 */
export function unreadableLocation({ status, detail }: Pick<Problem, 'status' | 'detail'>): string {
  const sentence = oneLine(detail)
    .replace(/\bhttps?:\/\//g, '')
    .replace(/\/(?=\/)/g, '/ ')
    .replace(/:(?=:)/g, ': ')
    .replace(/(amazonaws|googleapis)\.com/gi, '$1[.]com')
    .replaceAll('@', ' at ');
  return `ERROR ${status}: ${sentence}`;
}

/** Dependabot reports a 401 as a token that is missing from its own settings, where .netrc would not help. */
const readsStatus = ({ headers }: FastifyRequest, status: number): boolean =>
  status === 401 && Boolean(headers['user-agent']?.startsWith('dependabot-core/'));

export function sendUrlRefusal(problem: Failure, request: FastifyRequest, reply: FastifyReply): void {
  if (queryOf(request).get('terraform-get') !== '1' || readsStatus(request, problem.status))
    return sendRefusal(problem, request, reply);
  reply.header(
    locationHeader(request),
    unreadableLocation({ status: problem.status, detail: problem.message }),
  );
  sendText(reply, 200, problem.message);
}
