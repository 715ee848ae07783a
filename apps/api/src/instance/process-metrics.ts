import { Database } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Gauge } from 'prom-client';
import { Metrics } from '../core';

/** Adds the metrics that describe the process, as opposed to its requests. */
@Injectable()
export class ProcessMetrics {
  constructor(metrics: Metrics, { pool }: Database) {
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
}
