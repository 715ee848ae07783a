import { Module } from '@nestjs/common';
import { ImpactModule } from '../impact/impact.module';
import { BaselinesController } from './baselines.controller';
import { BaselinesService } from './baselines.service';
import { SnapshotsController } from './snapshots.controller';
import { SnapshotsService } from './snapshots.service';

@Module({
  imports: [ImpactModule],
  controllers: [BaselinesController, SnapshotsController],
  providers: [BaselinesService, SnapshotsService],
})
export class BaselinesModule {}
