import { Module } from '@nestjs/common';
import { AuditEventsController } from './audit-events.controller';
import { AuditRecords } from './audit-records.service';
import { BuildRecords } from './build-records.service';
import { BuildRetries } from './build-retries.service';
import { BuildsController } from './builds.controller';
import { DownloadRecords } from './download-records.service';
import { DownloadsController } from './downloads.controller';

@Module({
  controllers: [AuditEventsController, BuildsController, DownloadsController],
  providers: [AuditRecords, BuildRecords, BuildRetries, DownloadRecords],
  exports: [BuildRecords, DownloadRecords],
})
export class RecordsModule {}
