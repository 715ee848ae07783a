import { latestStable, type ModuleAddress, moduleId } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { allowedVersions, type FrozenBaseline } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

interface VersionQuestion {
  readonly organizationId: string;
  readonly baseline: FrozenBaseline | null;
  readonly address: ModuleAddress;
}

/** It follows from a list and a snapshot, neither of which ever changes. */
export interface Offer {
  readonly upstreamList: readonly string[];
  readonly snapshotId: string | null | undefined;
  /** Newest first. When none is allowed all are listed: only `download` can tell the user why. */
  readonly versions: readonly string[];
  readonly latest: string | undefined;
}

/** The upstream's versions as an organization's Baseline narrows them, so that a range lands on an allowed one. */
@Injectable()
export class OfferedVersions {
  /** Comparing hundreds of versions takes up to a millisecond, so an offer is kept while its two inputs stay. */
  private readonly offers = new LRUCache<string, Offer>({
    maxSize: 500_000,
    sizeCalculation: ({ upstreamList }) => upstreamList.length + 10,
  });

  constructor(private readonly modules: ModuleStore) {}

  async offer({ organizationId, baseline, address }: VersionQuestion): Promise<Offer> {
    const upstreamList = await this.modules.versions.list(organizationId, address);
    const module = moduleId(address);
    const key = `${organizationId} ${module}`;
    const known = this.offers.get(key);
    if (known?.upstreamList === upstreamList && known.snapshotId === baseline?.id) return known;
    const allowed = allowedVersions(baseline, module, upstreamList);
    const versions = allowed.length > 0 ? allowed : upstreamList;
    const offer = { upstreamList, snapshotId: baseline?.id, versions, latest: latestStable(versions) };
    // A draft has no id, and can change.
    if (baseline?.id !== null) this.offers.set(key, offer);
    return offer;
  }

  /** The release that was asked for, or the latest stable one on offer. */
  async choose(question: VersionQuestion, wanted: string | null): Promise<string> {
    const { organizationId, address } = question;
    const version = wanted ?? (await this.offer(question)).latest;
    return this.modules.versions.resolve(organizationId, address, version);
  }
}
