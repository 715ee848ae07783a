import { getModuleInterface, listModuleVersions, listOrgModuleVersions } from '@forkless/contracts';
import { checkAddress, latestStable, type ModuleAddress, moduleId } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ModuleDescriptions } from './module-descriptions';
import { PreviewAllowance } from './preview-allowance';

const DESCRIBE_WAIT_MS = 25_000;

const addressIn = ({ ns, name, provider }: Record<'ns' | 'name' | 'provider', string>): ModuleAddress =>
  checkAddress({ namespace: ns, name, provider });

@Controller()
export class ModulesController {
  constructor(
    private readonly modules: ModuleStore,
    private readonly descriptions: ModuleDescriptions,
    private readonly allowance: PreviewAllowance,
  ) {}

  @Endpoint(listModuleVersions)
  async publicVersions({ auth, ip, params }: Call<typeof listModuleVersions>) {
    await this.allowance.spend('version look-ups', auth, ip);
    return this.versionsOf(null, addressIn(params));
  }

  @Endpoint(listOrgModuleVersions)
  versions({ auth, params }: Call<typeof listOrgModuleVersions>) {
    return this.versionsOf(auth.organization.id, addressIn(params));
  }

  @Endpoint(getModuleInterface)
  async describe({ auth: { organization }, params }: Call<typeof getModuleInterface>) {
    const address = addressIn(params);
    const version = await this.modules.versions.resolve(organization.id, address, params.version);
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
