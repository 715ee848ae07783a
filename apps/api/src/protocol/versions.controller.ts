import { Controller } from '@nestjs/common';
import { type OnDenied, type ProblemError, type ProtocolCall, ProtocolRoute } from '../core';
import { DownloadsService } from './downloads.service';
import { type ModuleRequest, onEveryHost } from './protocol-request';
import { sendRefusal } from './send-refusal';
import { VersionsService } from './versions.service';

@Controller()
export class VersionsController implements OnDenied {
  constructor(
    private readonly versions: VersionsService,
    private readonly downloads: DownloadsService,
  ) {}

  @ProtocolRoute({
    method: 'GET',
    paths: onEveryHost('/v1/modules/:ns/:name/:provider/versions'),
    access: 'download-token',
    sendProblem: sendRefusal,
  })
  list({ auth, request, reply }: ProtocolCall<'download-token', ModuleRequest>): Promise<Buffer> {
    reply.header('content-type', 'application/json');
    return this.versions.list(auth, request);
  }

  onDenied(denial: ProblemError, request: ModuleRequest): Promise<void> {
    return this.downloads.recordRefusal(denial, request);
  }
}
