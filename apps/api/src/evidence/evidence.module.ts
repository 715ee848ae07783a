import { Module } from '@nestjs/common';
import { AuditorFileController } from './auditor-file/auditor-file.controller';
import { AuditorFileService } from './auditor-file/auditor-file.service';
import { PostureController } from './posture.controller';
import { PostureService } from './posture.service';
import { UploadsService } from './uploads.service';
import { VerdictsService } from './verdicts.service';
import { WorkspacesController } from './workspaces.controller';
import { WorkspacesService } from './workspaces.service';

@Module({
  controllers: [AuditorFileController, PostureController, WorkspacesController],
  providers: [AuditorFileService, PostureService, UploadsService, VerdictsService, WorkspacesService],
})
export class EvidenceModule {}
