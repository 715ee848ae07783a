import { Refusal, spelled } from '@forkless/model';
import { resolveHost } from '@forkless/policy';
import { Controller } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { ProblemError, ProtocolRoute, TokenAuthenticator } from '../core';
import { PolicyStore } from '../policy/policy.store';
import type { PolicyView, Tenant } from '../policy/read-policy';
import { admit } from './admit';
import { DownloadsService } from './downloads.service';
import { HostLabels } from './host-labels';
import { OfferedVersions } from './offered-versions';
import { addressOf, type ModuleRequest, onEveryHost } from './protocol-request';
import { sendRefusal } from './send-refusal';

interface Listing {
  readonly revision: number;
  readonly until: number;
  readonly body: Buffer;
}

/** The upstream's list has its own, longer life; this only spares serializing it for every request. */
const REUSE_MS = 250;

@Controller()
export class VersionsController {
  private readonly listings = new LRUCache<string, Listing>({
    max: 2000,
    maxSize: 8 * 2 ** 20,
    sizeCalculation: ({ body }, key) => body.length + key.length,
  });

  constructor(
    private readonly tokens: TokenAuthenticator,
    private readonly policies: PolicyStore,
    private readonly labels: HostLabels,
    private readonly versions: OfferedVersions,
    private readonly downloads: DownloadsService,
  ) {}

  @ProtocolRoute('GET', onEveryHost('/v1/modules/:ns/:name/:provider/versions'), sendRefusal)
  async list(request: ModuleRequest, reply: FastifyReply): Promise<Buffer> {
    try {
      const { organization } = admit(await this.tokens.authenticate(request.headers.authorization));
      const view = await this.policies.recent(organization);
      const key = `${organization.id} ${request.url} ${request.host}`;
      let listing = this.listings.get(key);
      if (listing?.revision !== view.revision || Date.now() >= listing.until) {
        listing = await this.makeListing(request, organization, view);
        this.listings.set(key, listing);
      }
      reply.header('content-type', 'application/json');
      return listing.body;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof ProblemError)) throw error;
      // An `init` that is refused here never asks for the download, so this is its record.
      return this.downloads.refuse(request, 'registry', error);
    }
  }

  private async makeListing(request: ModuleRequest, { id }: Tenant, view: PolicyView): Promise<Listing> {
    resolveHost(view, this.labels.of(request, view));
    const address = addressOf(request);
    const versions = await this.versions.list({ organizationId: id, baseline: view.baseline, address });
    const module = { source: spelled(address), versions: versions.map((version) => ({ version })) };
    const body = Buffer.from(JSON.stringify({ modules: [module] }));
    return { revision: view.revision, until: Date.now() + REUSE_MS, body };
  }
}
