import { STATUS_CODES } from 'node:http';
import type { Problem } from '@forkless/contracts';
import type { SendProblem } from '../routing/protocol-route.decorator';
import type { ProblemError } from './problem-error';

export const problemOf = ({ status, message, extra }: ProblemError): Problem => ({
  type: 'about:blank',
  title: STATUS_CODES[status] ?? 'Error',
  status,
  detail: message,
  errors: extra.errors,
});

export const sendProblemDetails: SendProblem = (problem, _request, reply) => {
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer realm="Forkless"');
  reply.removeHeader('content-disposition');
  reply.code(problem.status).type('application/problem+json').send(JSON.stringify(problem));
};
