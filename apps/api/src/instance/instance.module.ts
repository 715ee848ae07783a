import { Module } from '@nestjs/common';
import { InstanceController } from './instance.controller';
import { MetricsController } from './metrics.controller';
import { ProbesController } from './probes.controller';
import { ProcessMetrics } from './process-metrics';

@Module({
  controllers: [InstanceController, MetricsController, ProbesController],
  providers: [ProcessMetrics],
})
export class InstanceModule {}
