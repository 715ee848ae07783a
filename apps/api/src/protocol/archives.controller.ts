import { Builds } from '@forkless/builds';
import { Refusal } from '@forkless/model';
import { Controller } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ProtocolRoute } from '../core';
import { ARCHIVE_PATH, ArchiveTickets } from './archive-tickets';
import { DownloadLog } from './download-log';
import type { ProtocolRequest } from './protocol-request';
import { sendRefusal } from './send-refusal';

@Controller()
export class ArchivesController {
  constructor(
    private readonly tickets: ArchiveTickets,
    private readonly builds: Builds,
    private readonly log: DownloadLog,
  ) {}

  /** Clients set no time limit here, so this is where a slow build is waited for. */
  @ProtocolRoute('GET', ARCHIVE_PATH, sendRefusal)
  async send(request: ProtocolRequest<{ ticket: string }>, reply: FastifyReply): Promise<Buffer> {
    const { buildId, downloadId } = this.tickets.read(request.params.ticket);
    try {
      const { bytes, digest } = await this.builds.archive(buildId);
      reply.headers({ 'content-type': 'application/gzip', 'cache-control': 'no-store', etag: `"${digest}"` });
      return bytes;
    } catch (error) {
      if (downloadId && error instanceof Refusal)
        await this.log.markRefused(downloadId, error.status, error.message);
      throw error;
    }
  }
}
