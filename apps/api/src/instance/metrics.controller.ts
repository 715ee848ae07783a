import { Database } from '@forkless/db';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { collectDefaultMetrics, Gauge } from 'prom-client';
import { Metrics, ProblemError, ProtocolRoute, sameSecret, SETTINGS } from '../core';

/** A proxy on this machine connects from loopback too, but says whom it forwards for. */
const isLocal = ({ socket, headers }: FastifyRequest): boolean =>
  !headers['x-forwarded-for'] &&
  !headers.forwarded &&
  ipaddr.process(socket.remoteAddress ?? '::').range() === 'loopback';

@Controller()
export class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    @Inject(SETTINGS) private readonly settings: Settings,
    { pool }: Database,
  ) {
    collectDefaultMetrics({ register: metrics.registry });
    new Gauge({
      name: 'forkless_database_connections',
      help: "This process's connections to Postgres, and the queries that wait for one.",
      labelNames: ['state'],
      registers: [metrics.registry],
      collect() {
        this.set({ state: 'idle' }, pool.idleCount);
        this.set({ state: 'busy' }, pool.totalCount - pool.idleCount);
        this.set({ state: 'waiting' }, pool.waitingCount);
      },
    });
  }

  @ProtocolRoute('GET', '/metrics')
  read(request: FastifyRequest, reply: FastifyReply): Promise<string> {
    const { metricsToken } = this.settings;
    if (
      metricsToken ? !sameSecret(request.headers.authorization, `Bearer ${metricsToken}`) : !isLocal(request)
    ) {
      throw new ProblemError(401, 'Metrics need the Bearer token that FORKLESS_METRICS_TOKEN sets.');
    }
    reply.type(this.metrics.registry.contentType);
    return this.metrics.registry.metrics();
  }
}
