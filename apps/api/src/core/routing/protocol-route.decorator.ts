import { SetMetadata } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { AccessRule, Admitted, ProtocolAccess } from '../auth/access-rule';
import type { ProblemError } from '../problems/problem-error';
import type { SendProblem } from '../problems/send-problem';

export const PROTOCOL_ROUTE = Symbol('protocol route');

export interface ProtocolRouteOptions<A extends ProtocolAccess = ProtocolAccess> extends AccessRule {
  /** A GET also answers HEAD. */
  readonly method: 'GET' | 'POST';
  readonly paths: readonly string[];
  readonly access: A;
  /** Sends a failure in the protocol's own way, in place of problem details. */
  readonly sendProblem?: SendProblem;
  /** For paths that match too much. A stray request gets the 404 of an unknown route, whoever sends it. */
  isStray?(request: FastifyRequest): boolean;
}

/** The one argument of a protocol route's method. */
export interface ProtocolCall<A extends ProtocolAccess, Request = FastifyRequest> {
  readonly auth: Admitted<A>;
  readonly request: Request;
  readonly reply: FastifyReply;
}

/** A controller that implements this hears of each call to its protocol routes that the guard refuses. */
export interface OnDenied {
  /** The refusal is sent once this has finished. */
  onDenied(denial: ProblemError, request: FastifyRequest, route: ProtocolRouteOptions): Promise<void>;
}

type ProtocolDecorator<A extends ProtocolAccess> = <Method extends (call: ProtocolCall<A, never>) => unknown>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

/** A route outside the admin API. It is mounted on Fastify directly, which spares it Nest's cost per request. */
export const ProtocolRoute = <A extends ProtocolAccess>(
  route: ProtocolRouteOptions<A>,
): ProtocolDecorator<A> => SetMetadata(PROTOCOL_ROUTE, route);
