import { Module } from '@nestjs/common';
import { InstanceController } from './instance.controller';
import { MetricsController } from './metrics.controller';
import { ProbesController } from './probes.controller';

@Module({ controllers: [InstanceController, MetricsController, ProbesController] })
export class InstanceModule {}
