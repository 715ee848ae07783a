import { Controller } from '@nestjs/common';
import { ARCHIVE_PATH, type ProtocolCall, ProtocolRoute } from '../core';
import { ArchivesService } from './archives.service';
import { sendRefusal } from './send-refusal';

@Controller()
export class ArchivesController {
  constructor(private readonly archives: ArchivesService) {}

  @ProtocolRoute({ method: 'GET', paths: [ARCHIVE_PATH], access: 'archive-ticket', sendProblem: sendRefusal })
  async send({ auth: ticket, request, reply }: ProtocolCall<'archive-ticket'>): Promise<Buffer> {
    const { bytes, digest } = await this.archives.redeem(ticket, request);
    reply.headers({ 'content-type': 'application/gzip', 'cache-control': 'no-store', etag: `"${digest}"` });
    return bytes;
  }
}
