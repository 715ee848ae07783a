import { latestStable, type ModuleAddress, moduleId } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import type { Principal } from '../core';
import { PolicyStore } from '../policy/policy.store';
import { ModuleDescriptions } from './module-descriptions';
import { addressIn, type ModulePath, type VersionPath } from './module-path';
import { PreviewAllowance } from './preview-allowance';

const DESCRIBE_WAIT_MS = 25_000;

@Injectable()
export class ModulesService {
  constructor(
    private readonly modules: ModuleStore,
    private readonly policies: PolicyStore,
    private readonly descriptions: ModuleDescriptions,
    private readonly allowance: PreviewAllowance,
  ) {}

  async publicVersions(auth: Principal | null, path: ModulePath, ip: string) {
    await this.allowance.spend('version look-ups', auth, ip);
    return this.versionsOf(null, addressIn(path));
  }

  async versions({ organization }: Principal<'organization'>, path: ModulePath) {
    const { notices } = await this.policies.current(organization);
    const list = await this.versionsOf(organization.id, addressIn(path));
    const isUsable = (version: string) => notices.get(list.module)?.get(version)?.status !== 'withdrawn';
    return !list.latest || isUsable(list.latest)
      ? list
      : { ...list, latest: latestStable(list.versions.filter(isUsable)) ?? null };
  }

  async describe({ organization }: Principal<'organization'>, path: VersionPath) {
    const address = addressIn(path);
    this.modules.refresh(organization.id);
    const version = await this.modules.versions.resolve(organization.id, address, path.version);
    const { inputs, outputs } = await this.descriptions.describe(
      organization,
      address,
      version,
      DESCRIBE_WAIT_MS,
    );
    return { module: moduleId(address), version, root: { inputs, outputs } };
  }

  private async versionsOf(organizationId: string | null, address: ModuleAddress) {
    const versions = await this.modules.versions.list(organizationId, address);
    return { module: moduleId(address), latest: latestStable(versions) ?? null, versions: [...versions] };
  }
}
