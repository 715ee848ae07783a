import { Database } from '@forkless/db';
import { Controller } from '@nestjs/common';
import { ProblemError, ProtocolRoute } from '../core';

@Controller()
export class ProbesController {
  constructor(private readonly db: Database) {}

  @ProtocolRoute('GET', '/healthz')
  alive(): object {
    return { status: 'ok' };
  }

  @ProtocolRoute('GET', '/readyz')
  async ready(): Promise<object> {
    await this.db.pool.query('SELECT 1').catch(() => {
      throw new ProblemError(503, 'The database does not answer.');
    });
    return { status: 'ok' };
  }
}
