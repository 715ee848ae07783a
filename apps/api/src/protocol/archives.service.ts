import { Builds } from '@forkless/builds';
import { Refusal } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import type { Ticket } from '../core';
import { DownloadLog } from './download-log';

@Injectable()
export class ArchivesService {
  constructor(
    private readonly builds: Builds,
    private readonly log: DownloadLog,
  ) {}

  /** Clients set no time limit here, so this is where a slow build is waited for. */
  async redeem({ buildId, downloadId }: Ticket): Promise<{ bytes: Buffer; digest: string }> {
    try {
      return await this.builds.archive(buildId);
    } catch (error) {
      if (downloadId && error instanceof Refusal)
        await this.log.markRefused(downloadId, error.status, error.message);
      throw error;
    }
  }
}
