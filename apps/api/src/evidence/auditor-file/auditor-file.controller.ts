import { getAuditorFile } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../../core';
import { AuditorFileService } from './auditor-file.service';

@Controller()
export class AuditorFileController {
  constructor(private readonly files: AuditorFileService) {}

  @Endpoint(getAuditorFile)
  get({ auth, query }: Call<typeof getAuditorFile>) {
    return this.files.file(auth, query);
  }
}
