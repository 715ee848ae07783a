import { Builds } from '@forkless/builds';
import { Controller } from '@nestjs/common';
import { ProblemError, ProtocolRoute } from '../core';

@Controller()
export class ProbesController {
  constructor(private readonly builds: Builds) {}

  @ProtocolRoute({ method: 'GET', paths: ['/healthz'], access: 'anyone' })
  alive(): object {
    return { status: 'ok' };
  }

  @ProtocolRoute({ method: 'GET', paths: ['/readyz'], access: 'anyone' })
  async ready(): Promise<object> {
    const hasWorker = await this.builds.workerAlive().catch(() => {
      throw new ProblemError(503, 'The database does not answer.');
    });
    if (!hasWorker)
      throw new ProblemError(503, 'No worker is running. Start one with `forkless serve worker`.');
    return { status: 'ok' };
  }
}
