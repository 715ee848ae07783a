import type { Problem } from '@forkless/contracts';
import { SetMetadata } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

export const PROTOCOL_ROUTE = Symbol('protocol route');

/** Sends a failure in the protocol's own way, in place of problem details. Headers such as `Retry-After` are set. */
export type SendProblem = (problem: Problem, request: FastifyRequest, reply: FastifyReply) => void;

export interface ProtocolRouteOptions {
  readonly method: 'GET' | 'HEAD' | 'POST';
  readonly paths: readonly string[];
  readonly sendProblem?: SendProblem;
}

/**
 * A route outside the admin API. The method becomes a plain Fastify handler, `(request, reply)`, without Nest's
 * cost per request, and checks access itself. A GET also answers HEAD, unless a HEAD route is declared before it.
 */
export const ProtocolRoute = (
  method: ProtocolRouteOptions['method'],
  paths: string | readonly string[],
  sendProblem?: SendProblem,
): MethodDecorator => SetMetadata(PROTOCOL_ROUTE, { method, paths: [paths].flat(), sendProblem });
