import { Injectable } from '@nestjs/common';
import { Histogram, Registry } from 'prom-client';

@Injectable()
export class Metrics {
  /** Give it as `registers` to a metric of your own. */
  readonly registry = new Registry();

  readonly requestSeconds = new Histogram({
    name: 'forkless_http_request_duration_seconds',
    help: 'Time to answer a request, by route and status.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });
}
