import {
  latestStable,
  listedDespite,
  type ModuleAddress,
  moduleId,
  type VersionNotice,
} from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { allowedVersions, type OrganizationPolicy } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

interface VersionQuestion {
  readonly organizationId: string;
  readonly policy: Pick<OrganizationPolicy, 'baseline' | 'notices'>;
  readonly address: ModuleAddress;
}

/** It follows from a list, a snapshot and a view's notices, none of which ever changes. */
export interface Offer {
  readonly upstreamList: readonly string[];
  readonly snapshotId: string | null | undefined;
  readonly notices: ReadonlyMap<string, VersionNotice> | undefined;
  /** Newest first. When none is allowed all are listed, and so are some withdrawn ones: only `download` can tell the user why. */
  readonly versions: readonly string[];
  /** Those that are not withdrawn. */
  readonly usable: readonly string[];
  readonly latest: string | undefined;
}

function narrow(
  candidates: readonly string[],
  notices: Offer['notices'],
): Pick<Offer, 'versions' | 'usable' | 'latest'> {
  const withdrawn = new Set(
    [...(notices?.values() ?? [])].flatMap(({ status, version }) => (status === 'withdrawn' ? version : [])),
  );
  if (withdrawn.size === 0)
    return { versions: candidates, usable: candidates, latest: latestStable(candidates) };
  const versions = listedDespite(withdrawn, candidates);
  return {
    versions,
    usable: candidates.filter((version) => !withdrawn.has(version)),
    latest: latestStable(versions),
  };
}

/** A module's versions as an organization's Baseline and withdrawals narrow them, so that a range lands on a usable one. */
@Injectable()
export class OfferedVersions {
  /** Comparing hundreds of versions takes up to a millisecond, so an offer is kept while its inputs stay. */
  private readonly offers = new LRUCache<string, Offer>({
    maxSize: 500_000,
    sizeCalculation: ({ upstreamList }) => upstreamList.length + 10,
  });

  constructor(private readonly modules: ModuleStore) {}

  async offer({ organizationId, policy, address }: VersionQuestion): Promise<Offer> {
    const upstreamList = await this.modules.versions.list(organizationId, address);
    const module = moduleId(address);
    const { baseline } = policy;
    const notices = policy.notices?.get(module);
    const key = `${organizationId} ${module}`;
    const known = this.offers.get(key);
    if (
      known?.upstreamList === upstreamList &&
      known.snapshotId === baseline?.id &&
      known.notices === notices
    )
      return known;
    const allowed = allowedVersions(baseline, module, upstreamList);
    const offer = {
      upstreamList,
      snapshotId: baseline?.id,
      notices,
      ...narrow(allowed.length > 0 ? allowed : upstreamList, notices),
    };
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
