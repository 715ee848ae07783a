import { deleteUpstream, listUpstreams, putUpstream, type UpstreamInfo } from '@forkless/contracts';
import { isNamespace, Refusal } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Controller } from '@nestjs/common';
import { audit, type Call, checkCursor, Endpoint, invalid, notFound, type Page, toPage } from '../core';

const present = (row: Awaited<ReturnType<ModuleStore['upstreams']['put']>>): UpstreamInfo => ({
  id: row.id,
  namespace: row.namespace,
  url: row.url,
  has_credential: row.hasCredential,
  created_at: row.createdAt.toISOString(),
  updated_at: row.updatedAt.toISOString(),
});

@Controller()
export class UpstreamsController {
  constructor(private readonly modules: ModuleStore) {}

  @Endpoint(listUpstreams)
  async list({ auth, query }: Call<typeof listUpstreams>): Promise<Page<UpstreamInfo>> {
    const after = checkCursor(query.cursor);
    const all = await this.modules.upstreams.list(auth.organization.id);
    return toPage(all.slice(all.findIndex(({ id }) => id === after) + 1), query.limit, present);
  }

  @Endpoint(putUpstream)
  async put({ auth, params: { namespace }, body }: Call<typeof putUpstream>): Promise<UpstreamInfo> {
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

  @Endpoint(deleteUpstream)
  async delete({ auth, params }: Call<typeof deleteUpstream>): Promise<void> {
    const removed = await this.modules.upstreams.remove(
      auth.organization.id,
      params.namespace,
      (tx, { namespace, url }) => audit(tx, auth, 'upstream.delete', namespace, { url }),
    );
    if (!removed) throw notFound(`upstream "${params.namespace}"`);
  }
}
