import { Database } from '@forkless/db';
import { Controller } from '@nestjs/common';
import { ProtocolRoute } from '../core';

@Controller()
export class HealthController {
  constructor(private readonly db: Database) {}

  @ProtocolRoute('GET', '/healthz')
  alive(): object {
    return { status: 'ok' };
  }

  @ProtocolRoute('GET', '/readyz')
  async ready(): Promise<object> {
    await this.db.pool.query('SELECT 1');
    return { status: 'ok' };
  }
}
