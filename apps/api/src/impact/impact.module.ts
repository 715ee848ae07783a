import { Module } from '@nestjs/common';
import { ImpactController } from './impact.controller';
import { ImpactService } from './impact.service';
import { SubjectBuilds } from './subject-builds';

@Module({
  controllers: [ImpactController],
  providers: [ImpactService, SubjectBuilds],
  exports: [ImpactService],
})
export class ImpactModule {}
