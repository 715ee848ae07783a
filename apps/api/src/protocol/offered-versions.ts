import { latestStable, type ModuleAddress, moduleId } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { allowedVersions, type FrozenBaseline } from '@forkless/policy';
import { Injectable } from '@nestjs/common';

interface VersionQuestion {
  readonly organizationId: string;
  readonly baseline: FrozenBaseline | null;
  readonly address: ModuleAddress;
}

/** The upstream's versions as an organization's Baseline narrows them, so that a range lands on an allowed one. */
@Injectable()
export class OfferedVersions {
  constructor(private readonly modules: ModuleStore) {}

  /** Newest first. When none is allowed all are listed: only `download` can tell the user why. */
  async list({ organizationId, baseline, address }: VersionQuestion): Promise<readonly string[]> {
    const all = await this.modules.versions.list(organizationId, address);
    const allowed = allowedVersions(baseline, moduleId(address), all);
    return allowed.length > 0 ? allowed : all;
  }

  /** The release that was asked for, or the latest stable one on offer. */
  async choose(question: VersionQuestion, wanted: string | null): Promise<string> {
    const { organizationId, address } = question;
    const version = wanted ?? latestStable(await this.list(question));
    return this.modules.versions.resolve(organizationId, address, version);
  }
}
