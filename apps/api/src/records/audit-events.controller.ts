import {
  type AuditEventView,
  exportAuditEvents,
  listAuditEvents,
  listInstanceAuditEvents,
} from '@forkless/contracts';
import { Controller, type StreamableFile } from '@nestjs/common';
import { type Call, Endpoint, type Page } from '../core';
import { AuditRecords } from './audit-records.service';
import { exportRecords } from './export-records';

const COLUMNS = ['id', 'created_at', 'action', 'target', 'actor_type', 'actor', 'token_id', 'ip', 'details'];

@Controller()
export class AuditEventsController {
  constructor(private readonly events: AuditRecords) {}

  @Endpoint(listAuditEvents)
  list({ auth, query }: Call<typeof listAuditEvents>): Promise<Page<AuditEventView>> {
    return this.events.find(auth, query);
  }

  @Endpoint(exportAuditEvents)
  export({ auth, query }: Call<typeof exportAuditEvents>): Promise<StreamableFile> {
    return exportRecords({
      name: `${auth.organization.slug}-audit-events`,
      format: query.format,
      columns: COLUMNS,
      read: (position) => this.events.find(auth, { ...query, ...position }),
    });
  }

  @Endpoint(listInstanceAuditEvents)
  listForInstance({ auth, query }: Call<typeof listInstanceAuditEvents>): Promise<Page<AuditEventView>> {
    return this.events.find(auth, query);
  }
}
