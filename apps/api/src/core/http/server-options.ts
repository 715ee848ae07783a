import { randomBytes } from 'node:crypto';
import { maxHeaderSize } from 'node:http';
import type { Settings } from '@forkless/settings';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { MAX_BODY_BYTES, REQUEST_TIMEOUT_MS } from '../limits/request-limits';
import { ProblemError } from '../problems/problem-error';
import { sendProblemDetails } from '../problems/send-problem';

function refuseUrl(_error: unknown, request: unknown, reply: unknown): void {
  const problem = new ProblemError(400, 'The URL is malformed. Check its percent signs.');
  sendProblemDetails(problem, request as FastifyRequest, reply as FastifyReply);
}

export function serverOptions({ trustedProxies }: Settings) {
  const processId = randomBytes(4).toString('hex');
  let requests = 0;
  return {
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    // The router would answer a bare 404; the routes name their own limits.
    routerOptions: { maxParamLength: maxHeaderSize },
    trustProxy: trustedProxies.length > 0 && trustedProxies,
    genReqId: () => `${processId}-${++requests}`,
    frameworkErrors: refuseUrl,
    // While draining, a request on an open connection is still answered.
    return503OnClosing: false,
    skipMiddie: true,
  };
}
