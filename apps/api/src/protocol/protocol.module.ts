import { Module } from '@nestjs/common';
import { ModulesModule } from '../modules/modules.module';
import { ArchiveTickets } from './archive-tickets';
import { ArchivesController } from './archives.controller';
import { DiscoveryController } from './discovery.controller';
import { DownloadLog } from './download-log';
import { DownloadResolver } from './download-resolver';
import { DownloadsController } from './downloads.controller';
import { DownloadsService } from './downloads.service';
import { HostLabels } from './host-labels';
import { ModuleDetailsController } from './module-details.controller';
import { OfferedVersions } from './offered-versions';
import { ProviderMirrorController } from './provider-mirror.controller';
import { VersionsController } from './versions.controller';

@Module({
  imports: [ModulesModule],
  controllers: [
    ArchivesController,
    DiscoveryController,
    DownloadsController,
    ModuleDetailsController,
    ProviderMirrorController,
    VersionsController,
  ],
  providers: [ArchiveTickets, DownloadLog, DownloadResolver, DownloadsService, HostLabels, OfferedVersions],
})
export class ProtocolModule {}
