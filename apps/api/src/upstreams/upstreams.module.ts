import { Global, Module } from '@nestjs/common';
import { ModulesModule } from '../modules/modules.module';
import { GitSourcesService } from './git-sources.service';
import { SourceHostsController } from './source-hosts.controller';
import { SourceHostsService } from './source-hosts.service';
import { UpstreamsController } from './upstreams.controller';
import { UpstreamsService } from './upstreams.service';

@Global()
@Module({
  imports: [ModulesModule],
  controllers: [UpstreamsController, SourceHostsController],
  providers: [UpstreamsService, SourceHostsService, GitSourcesService],
  exports: [GitSourcesService],
})
export class UpstreamsModule {}
