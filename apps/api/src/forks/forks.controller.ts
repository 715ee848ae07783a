import { getForkImport, getUpgrades, startForkImport, startUpgrades } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ForkImportsService } from './fork-imports.service';
import { UpgradesService } from './upgrades.service';

@Controller()
export class ForksController {
  constructor(
    private readonly imports: ForkImportsService,
    private readonly upgrades: UpgradesService,
  ) {}

  @Endpoint(startForkImport)
  startImport({ auth, body, ip }: Call<typeof startForkImport>) {
    return this.imports.start(auth, body, ip);
  }

  @Endpoint(getForkImport)
  getImport({ auth, params }: Call<typeof getForkImport>) {
    return this.imports.get(auth, params.id);
  }

  @Endpoint(startUpgrades)
  startUpgrades({ auth, params, body, ip }: Call<typeof startUpgrades>) {
    return this.upgrades.start(auth, params.id, body, ip);
  }

  @Endpoint(getUpgrades)
  getUpgrades({ auth, params }: Call<typeof getUpgrades>) {
    return this.upgrades.get(auth, params.id);
  }
}
