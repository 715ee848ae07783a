import type { GitSourceInfo } from '@forkless/contracts';
import { Refusal, spelled } from '@forkless/model';
import { type Located, mayFloat } from '@forkless/module-source';
import { ModuleStore } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import { ModuleDescriptions } from '../modules/module-descriptions';
import type { Tenant } from '../policy/read-policy';

/** With the 8 s that a list of versions may take, this stays under the command line's 30 s. */
const FETCH_WAIT_MS = 18_000;

/** Tells which of an organization's modules a git source is. It gives away no upstream's URL. */
@Injectable()
export class GitSourcesService {
  constructor(
    private readonly modules: ModuleStore,
    private readonly descriptions: ModuleDescriptions,
  ) {}

  async identify(
    tenant: Tenant,
    sources: readonly { source: string; provider: string }[],
  ): Promise<GitSourceInfo[]> {
    return Promise.all(
      sources.map(async ({ source, provider }) => {
        const found = await this.modules.locate(tenant, source, provider);
        const module = found ? spelled(found.address) : null;
        try {
          return { module, release: found ? await this.releaseOf(tenant, found) : null, refusal: null };
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          return { module, release: null, refusal: error.message };
        }
      }),
    );
  }

  /** A worker fetches and pins the release, so what is told of it here is what every download will be built from. */
  private async releaseOf(tenant: Tenant, found: Located): Promise<GitSourceInfo['release']> {
    const { address, folder, subdir, release, isElsewhere } = found;
    if (!release) return null;
    const version = await this.modules.versions.resolve(tenant.id, address, release.version);
    const versions = release.short ? await this.modules.versions.list(tenant.id, address) : [];
    const report = await this.descriptions.describe(tenant, address, version, FETCH_WAIT_MS);
    return {
      version,
      folder,
      subdir,
      // Another upstream may serve another folder of the same commit.
      commit: isElsewhere ? null : (report.manifest?.module.commit ?? null),
      upstream_digest: report.manifest?.module.upstream_digest ?? null,
      doubt: isElsewhere ? 'other_upstream' : mayFloat(release, versions) ? 'floating_tag' : null,
      nested_path_module:
        report.pinned_calls.length > 0 || report.warnings.some(({ code }) => code === 'path_module_moved'),
    };
  }
}
