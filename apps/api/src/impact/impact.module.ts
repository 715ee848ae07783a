import { Module } from '@nestjs/common';
import { ModulesModule } from '../modules/modules.module';
import { ImpactController } from './impact.controller';
import { ImpactService } from './impact.service';
import { SubjectBuilds } from './subject-builds';
import { WorkspaceImpactService } from './workspace-impact.service';

@Module({
  imports: [ModulesModule],
  controllers: [ImpactController],
  providers: [ImpactService, SubjectBuilds, WorkspaceImpactService],
  exports: [ImpactService],
})
export class ImpactModule {}
