import type { BodyOf, putUpstream, UpstreamInfo } from '@forkless/contracts';
import { isNamespace, Refusal } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import {
  audit,
  checkCursor,
  invalid,
  notFound,
  type Page,
  type PageQuery,
  type Principal,
  toPage,
} from '../core';

const present = (row: Awaited<ReturnType<ModuleStore['upstreams']['put']>>): UpstreamInfo => ({
  id: row.id,
  namespace: row.namespace,
  url: row.url,
  has_credential: row.hasCredential,
  created_at: row.createdAt.toISOString(),
  updated_at: row.updatedAt.toISOString(),
});

@Injectable()
export class UpstreamsService {
  constructor(private readonly modules: ModuleStore) {}

  async list(auth: Principal<'organization'>, query: PageQuery): Promise<Page<UpstreamInfo>> {
    const after = checkCursor(query.cursor);
    const all = await this.modules.upstreams.list(auth.organization.id);
    return toPage(all.slice(all.findIndex(({ id }) => id === after) + 1), query.limit, present);
  }

  async put(
    auth: Principal<'organization'>,
    namespace: string,
    body: BodyOf<typeof putUpstream>,
  ): Promise<UpstreamInfo> {
    if (!isNamespace(namespace))
      throw invalid('namespace', 'must be up to 64 letters and digits, with - and _ inside');
    const credential = body.credential ? 'set' : body.credential === null ? 'cleared' : 'unchanged';
    try {
      const row = await this.modules.upstreams.put(
        auth.organization.id,
        { namespace, ...body },
        (tx, saved) => audit(tx, auth, 'upstream.put', saved.namespace, { url: saved.url, credential }),
      );
      return present(row);
    } catch (error) {
      throw error instanceof Refusal && !error.passing ? invalid('url', error.message) : error;
    }
  }

  async delete(auth: Principal<'organization'>, namespace: string): Promise<void> {
    const removed = await this.modules.upstreams.remove(auth.organization.id, namespace, (tx, row) =>
      audit(tx, auth, 'upstream.delete', row.namespace, { url: row.url }),
    );
    if (!removed) throw notFound(`upstream "${namespace}"`);
  }
}
