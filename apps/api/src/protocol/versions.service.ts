import { Refusal, spelled } from '@forkless/model';
import { resolveHost } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { type Principal, ProblemError } from '../core';
import { PolicyStore } from '../policy/policy.store';
import { DownloadsService } from './downloads.service';
import { HostLabels } from './host-labels';
import { type Offer, OfferedVersions } from './offered-versions';
import { addressOf, type ModuleRequest } from './protocol-request';

@Injectable()
export class VersionsService {
  /** An offer never changes, and writing out hundreds of versions costs more than the rest of the request. */
  private readonly encoded = new WeakMap<Offer, { readonly source: string; readonly json: Buffer }>();

  constructor(
    private readonly policies: PolicyStore,
    private readonly labels: HostLabels,
    private readonly versions: OfferedVersions,
    private readonly downloads: DownloadsService,
  ) {}

  /** The registry protocol's list of a module's versions, as JSON. */
  async list({ organization }: Principal<'organization'>, request: ModuleRequest): Promise<Buffer> {
    try {
      const view = await this.policies.recent(organization);
      resolveHost(view, this.labels.of(request, view));
      const address = addressOf(request);
      const question = { organizationId: organization.id, policy: view, address };
      return this.encode(await this.versions.offer(question), spelled(address));
    } catch (error) {
      // An `init` that is refused here never asks for the download, so this is its record.
      if (error instanceof Refusal || error instanceof ProblemError)
        await this.downloads.recordRefusal(error, request);
      throw error;
    }
  }

  /** `source` is the module's address as this caller spells it. */
  private encode(offer: Offer, source: string): Buffer {
    const known = this.encoded.get(offer);
    if (known?.source === source) return known.json;
    const versions = offer.versions.map((version) => ({ version }));
    const json = Buffer.from(JSON.stringify({ modules: [{ source, versions }] }));
    this.encoded.set(offer, { source, json });
    return json;
  }
}
