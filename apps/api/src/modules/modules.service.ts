import { checkAddress, latestStable, type ModuleAddress, moduleId } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import type { Principal } from '../core';
import { ModuleDescriptions } from './module-descriptions';
import { PreviewAllowance } from './preview-allowance';

const DESCRIBE_WAIT_MS = 25_000;

type ModulePath = Record<'ns' | 'name' | 'provider', string>;

const addressIn = ({ ns, name, provider }: ModulePath): ModuleAddress =>
  checkAddress({ namespace: ns, name, provider });

@Injectable()
export class ModulesService {
  constructor(
    private readonly modules: ModuleStore,
    private readonly descriptions: ModuleDescriptions,
    private readonly allowance: PreviewAllowance,
  ) {}

  async publicVersions(auth: Principal | null, path: ModulePath, ip: string) {
    await this.allowance.spend('version look-ups', auth, ip);
    return this.versionsOf(null, addressIn(path));
  }

  versions(auth: Principal<'organization'>, path: ModulePath) {
    return this.versionsOf(auth.organization.id, addressIn(path));
  }

  async describe({ organization }: Principal<'organization'>, path: ModulePath & { version: string }) {
    const address = addressIn(path);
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
