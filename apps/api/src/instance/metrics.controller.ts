import { Controller } from '@nestjs/common';
import { Metrics, type ProtocolCall, ProtocolRoute } from '../core';

@Controller()
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @ProtocolRoute({ method: 'GET', paths: ['/metrics'], access: 'metrics-reader' })
  read({ reply }: ProtocolCall<'metrics-reader'>): Promise<string> {
    reply.type(this.metrics.registry.contentType);
    return this.metrics.registry.metrics();
  }
}
