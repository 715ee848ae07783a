import { Module } from '@nestjs/common';
import { AnalysesModule } from '../modules/analyses.module';
import { ModulesModule } from '../modules/modules.module';
import { NoticesController } from './notices.controller';
import { NoticesService } from './notices.service';
import { PublicationsService } from './publications.service';
import { PublishedModulesService } from './published-modules.service';
import { PublishingController } from './publishing.controller';
import { VersionUsersService } from './version-users.service';

@Module({
  imports: [AnalysesModule, ModulesModule],
  controllers: [NoticesController, PublishingController],
  providers: [NoticesService, PublicationsService, PublishedModulesService, VersionUsersService],
})
export class PublishingModule {}
