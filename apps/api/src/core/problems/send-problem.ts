import { STATUS_CODES } from 'node:http';
import type { Problem } from '@forkless/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ProblemError } from './problem-error';

/** Writes a failure's answer. Headers such as `Retry-After` are set already. */
export type SendProblem = (problem: ProblemError, request: FastifyRequest, reply: FastifyReply) => void;

export const sendProblemDetails: SendProblem = ({ status, message, extra }, _request, reply) => {
  const problem: Problem = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    detail: message,
    errors: extra.errors,
  };
  if (status === 401) reply.header('www-authenticate', 'Bearer realm="Forkless"');
  reply.removeHeader('content-disposition');
  reply.code(status).type('application/problem+json').send(JSON.stringify(problem));
};
