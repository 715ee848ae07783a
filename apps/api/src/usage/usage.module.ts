import { Module } from '@nestjs/common';
import { RecordsModule } from '../records/records.module';
import { ModulesInUseController } from './modules-in-use.controller';
import { OverviewController } from './overview.controller';
import { StaleConsumersController } from './stale-consumers.controller';

@Module({
  imports: [RecordsModule],
  controllers: [ModulesInUseController, OverviewController, StaleConsumersController],
})
export class UsageModule {}
