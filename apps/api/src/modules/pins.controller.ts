import { listNestedPins, repinNestedModules } from '@forkless/contracts';
import { moduleId, parseAddress } from '@forkless/model';
import { ModuleStore } from '@forkless/module-store';
import { Controller } from '@nestjs/common';
import { audit, type Call, Endpoint } from '../core';
import { pageByName } from '../policy/page-by-name';
import { raiseRevision } from '../policy/policy.store';

@Controller()
export class PinsController {
  constructor(private readonly modules: ModuleStore) {}

  @Endpoint(listNestedPins)
  async list({ auth, query }: Call<typeof listNestedPins>) {
    const pins = await this.modules.ranges.list(auth.organization.id);
    const items = pins.map(({ pinnedAt, ...pin }) => ({ ...pin, pinned_at: pinnedAt.toISOString() }));
    return pageByName(items, ({ module, constraint }) => `${module} ${constraint}`, query);
  }

  @Endpoint(repinNestedModules)
  async repin({ auth, body }: Call<typeof repinNestedModules>) {
    const module = body.module === undefined ? undefined : moduleId(parseAddress(body.module));
    const moved = await this.modules.ranges.repin(auth.organization.id, { module }, async (tx, moved) => {
      await raiseRevision(tx, auth.organization.id);
      await audit(tx, auth, 'pins.repin', module ?? 'all modules', { moved });
    });
    return { moved: [...moved] };
  }
}
