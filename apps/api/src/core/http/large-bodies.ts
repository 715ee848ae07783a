import type { Route } from '@forkless/contracts';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { AccessGuard, type RoutedRequest } from '../auth/access.guard';
import { MAX_BODY_BYTES, MAX_LARGE_BODY_BYTES } from '../limits/request-limits';
import { bodyTooLarge, ProblemError } from '../problems/problem-error';
import { checkParams } from '../routing/input';

/** For a route with `maxBodyBytes`. The guard runs after a body is read, so here it is asked beforehand too. */
@Injectable()
export class LargeBodies {
  private heldBytes = 0;

  constructor(
    host: HttpAdapterHost,
    private readonly guard: AccessGuard,
  ) {
    host.httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (options) => {
      const route = (options.config as { largeBody?: Route } | undefined)?.largeBody;
      const maxBytes = route?.maxBodyBytes;
      if (!maxBytes) return;
      options.bodyLimit = maxBytes;
      options.preParsing = (request, reply) => this.admit(route, maxBytes, request as RoutedRequest, reply);
    });
  }

  private async admit(route: Route, maxBytes: number, request: RoutedRequest, reply: FastifyReply) {
    checkParams(request.params);
    await this.guard.admit(route, request);
    if (
      route.consumes &&
      request.headers['content-type']?.split(';')[0]?.trim().toLowerCase() !== route.consumes
    )
      throw new ProblemError(415, `Send a .tar.gz as the body, with Content-Type: ${route.consumes}.`);
    const bytes = Number(request.headers['content-length'] ?? maxBytes);
    if (bytes > maxBytes) throw bodyTooLarge(maxBytes);
    if (bytes <= MAX_BODY_BYTES || reply.raw.closed) return;
    if (this.heldBytes + bytes > MAX_LARGE_BODY_BYTES) {
      const message = 'Forkless is taking in other large uploads just now. Try again in 5 s.';
      throw new ProblemError(503, message, { retryAfterSeconds: 5 });
    }
    this.heldBytes += bytes;
    reply.raw.once('close', () => (this.heldBytes -= bytes));
  }
}
