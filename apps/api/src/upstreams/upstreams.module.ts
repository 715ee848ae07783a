import { Global, Module } from '@nestjs/common';
import { ModulesModule } from '../modules/modules.module';
import { GitSourcesService } from './git-sources.service';
import { UpstreamsController } from './upstreams.controller';
import { UpstreamsService } from './upstreams.service';

@Global()
@Module({
  imports: [ModulesModule],
  controllers: [UpstreamsController],
  providers: [UpstreamsService, GitSourcesService],
  exports: [GitSourcesService],
})
export class UpstreamsModule {}
