import { getModuleInterface, listModuleVersions, listOrgModuleVersions } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ModulesService } from './modules.service';

@Controller()
export class ModulesController {
  constructor(private readonly modules: ModulesService) {}

  @Endpoint(listModuleVersions)
  publicVersions({ auth, params, ip }: Call<typeof listModuleVersions>) {
    return this.modules.publicVersions(auth, params, ip);
  }

  @Endpoint(listOrgModuleVersions)
  versions({ auth, params }: Call<typeof listOrgModuleVersions>) {
    return this.modules.versions(auth, params);
  }

  @Endpoint(getModuleInterface)
  describe({ auth, params }: Call<typeof getModuleInterface>) {
    return this.modules.describe(auth, params);
  }
}
