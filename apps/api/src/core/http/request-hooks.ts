import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { TokenAuthenticator } from '../auth/token.authenticator';
import { LOGGER, SETTINGS } from '../injection-tokens';
import { type RateLimit, tooMany } from '../limits/shared-rate-limiter';
import { ClientAddresses } from './client-addresses';
import { Metrics } from './metrics';

const isProbe = ({ url }: FastifyRequest): boolean => url === '/healthz' || url === '/readyz';

/** What happens around every request: the rate limit before it, a metric and perhaps a log line after it. */
@Injectable()
export class RequestHooks {
  private readonly limit: RateLimit;
  private readonly requests: RateLimiterMemory;

  constructor(
    host: HttpAdapterHost,
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly tokens: TokenAuthenticator,
    private readonly addresses: ClientAddresses,
    private readonly metrics: Metrics,
  ) {
    this.limit = { of: 'requests', perMinute: settings.requestsPerMinute };
    this.requests = new RateLimiterMemory({
      points: settings.requestsPerMinute,
      duration: 60,
      keyPrefix: '',
    });
    host.httpAdapter
      .getInstance<FastifyInstance>()
      .addHook('onRequest', (request, _reply, done) => this.count(request, done))
      .addHook('onResponse', (request, reply, done) => {
        this.record(request, reply);
        done();
      });
  }

  private count(request: FastifyRequest, done: (refusal?: Error) => void): void {
    if (isProbe(request)) return done();
    // Only a token that proved real has an allowance of its own, or made-up ones would each get a new one.
    const key = this.tokens.lastKnownId(request.headers.authorization) ?? this.addresses.of(request);
    this.requests.consume(key).then(
      () => done(),
      (spent: RateLimiterRes) => done(tooMany(this.limit, spent)),
    );
  }

  private record(request: FastifyRequest, { statusCode: status, elapsedTime }: FastifyReply): void {
    const { method } = request;
    // The route's pattern, never the URL, which may hold an archive's signature.
    const route = request.routeOptions.url ?? 'unknown';
    this.metrics.requestSeconds.observe({ method, route, status }, elapsedTime / 1000);
    const routine = status < 400 ? method === 'GET' || method === 'HEAD' : isProbe(request);
    const level = routine ? 'debug' : 'info';
    if (!this.logger.isLevelEnabled(level)) return;
    this.logger[level](
      {
        request_id: request.id,
        method,
        route,
        status,
        ms: Math.round(elapsedTime),
        ip: this.addresses.of(request),
        token_id: this.tokens.lastKnownId(request.headers.authorization),
      },
      'request',
    );
  }
}
