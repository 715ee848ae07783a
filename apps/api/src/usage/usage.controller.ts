import { getOverview, listModulesInUse, listStaleConsumers } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ModulesInUseService } from './modules-in-use.service';
import { OverviewService } from './overview.service';
import { StaleConsumersService } from './stale-consumers.service';

@Controller()
export class UsageController {
  constructor(
    private readonly overview: OverviewService,
    private readonly modules: ModulesInUseService,
    private readonly stale: StaleConsumersService,
  ) {}

  @Endpoint(getOverview)
  getOverview({ auth, query }: Call<typeof getOverview>) {
    return this.overview.get(auth, query);
  }

  @Endpoint(listModulesInUse)
  listModules({ auth, query }: Call<typeof listModulesInUse>) {
    return this.modules.list(auth, query);
  }

  @Endpoint(listStaleConsumers)
  listStale({ auth, query }: Call<typeof listStaleConsumers>) {
    return this.stale.list(auth, query);
  }
}
