import { Builds } from '@forkless/builds';
import { DiskSpace } from '@forkless/service';
import { Controller } from '@nestjs/common';
import { ProblemError, ProtocolRoute } from '../core';

@Controller()
export class ProbesController {
  constructor(
    private readonly builds: Builds,
    private readonly disk: DiskSpace,
  ) {}

  @ProtocolRoute({ method: 'GET', paths: ['/healthz'], access: 'anyone' })
  alive(): object {
    return { status: 'ok' };
  }

  @ProtocolRoute({ method: 'GET', paths: ['/readyz'], access: 'anyone' })
  async ready(): Promise<object> {
    // First, since a full disk also ends Postgres, and with that the workers' signs of life.
    const shortage = await this.disk.shortage();
    if (shortage) throw new ProblemError(503, shortage);
    const hasWorker = await this.builds.workerAlive().catch(() => {
      throw new ProblemError(503, 'The database does not answer.');
    });
    if (!hasWorker)
      throw new ProblemError(503, 'No worker is running. Start one with `forkless serve worker`.');
    return { status: 'ok' };
  }
}
