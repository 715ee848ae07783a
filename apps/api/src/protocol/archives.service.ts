import { Builds } from '@forkless/builds';
import { Refusal } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Ticket } from '../core';
import { DownloadLog } from './download-log';
import { refused, SERVED } from './download-outcome';
import { hasLeft } from './protocol-request';

@Injectable()
export class ArchivesService {
  constructor(
    private readonly builds: Builds,
    private readonly log: DownloadLog,
  ) {}

  /** Clients set no time limit here, so this is where a slow build is waited for. */
  async redeem(
    { buildId, downloadId, isStored }: Ticket,
    request: FastifyRequest,
  ): Promise<{ bytes: Buffer; digest: string }> {
    // A HEAD settles nothing: clients follow it with a GET, whatever its answer.
    const recordId = request.method === 'GET' && downloadId;
    const archive = await this.builds.archive(buildId).catch(async (error: unknown) => {
      if (recordId && error instanceof Refusal) await this.log.amend(recordId, refused(error));
      throw error;
    });
    if (recordId && !isStored && !hasLeft(request)) await this.log.amend(recordId, SERVED);
    return archive;
  }
}
