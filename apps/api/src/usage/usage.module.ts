import { Module } from '@nestjs/common';
import { RecordsModule } from '../records/records.module';
import { ModulesInUseService } from './modules-in-use.service';
import { OverviewService } from './overview.service';
import { StaleConsumersService } from './stale-consumers.service';
import { UsageController } from './usage.controller';

@Module({
  imports: [RecordsModule],
  controllers: [UsageController],
  providers: [ModulesInUseService, OverviewService, StaleConsumersService],
})
export class UsageModule {}
