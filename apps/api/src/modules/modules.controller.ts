import {
  getModule,
  getModuleInterface,
  getModuleReadme,
  listModuleVersions,
  listOrgModuleVersions,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ModuleStandings } from './module-standings.service';
import { ModulesService } from './modules.service';
import { ReadmesService } from './readmes.service';

@Controller()
export class ModulesController {
  constructor(
    private readonly modules: ModulesService,
    private readonly standings: ModuleStandings,
    private readonly readmes: ReadmesService,
  ) {}

  @Endpoint(listModuleVersions)
  publicVersions({ auth, params, ip }: Call<typeof listModuleVersions>) {
    return this.modules.publicVersions(auth, params, ip);
  }

  @Endpoint(listOrgModuleVersions)
  versions({ auth, params }: Call<typeof listOrgModuleVersions>) {
    return this.modules.versions(auth, params);
  }

  @Endpoint(getModule)
  get({ auth, params }: Call<typeof getModule>) {
    return this.standings.get(auth, params);
  }

  @Endpoint(getModuleReadme)
  readme({ auth, params, ip }: Call<typeof getModuleReadme>) {
    return this.readmes.get(auth, params, ip);
  }

  @Endpoint(getModuleInterface)
  describe({ auth, params }: Call<typeof getModuleInterface>) {
    return this.modules.describe(auth, params);
  }
}
