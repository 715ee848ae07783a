import {
  checkBaselineDraft,
  enforceBaseline,
  getBaseline,
  getBaselineDraft,
  putBaselineDraft,
  rollBackBaseline,
  stopBaseline,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { tagged } from '../policy/if-match';
import { PolicyStore } from '../policy/policy.store';
import { BaselinesService, checkDraft } from './baselines.service';

@Controller()
export class BaselinesController {
  constructor(
    private readonly baselines: BaselinesService,
    private readonly policies: PolicyStore,
  ) {}

  @Endpoint(getBaseline)
  async get({ auth, reply }: Call<typeof getBaseline>) {
    return tagged(reply, await this.baselines.read(auth.organization));
  }

  @Endpoint(getBaselineDraft)
  async getDraft({ auth, reply }: Call<typeof getBaselineDraft>) {
    return tagged(reply, await this.baselines.read(auth.organization)).draft;
  }

  @Endpoint(putBaselineDraft)
  async putDraft(call: Call<typeof putBaselineDraft>) {
    return tagged(call.reply, await this.baselines.saveDraft(call, call.body));
  }

  @Endpoint(checkBaselineDraft)
  async check({ auth, body }: Call<typeof checkBaselineDraft>) {
    return checkDraft(await this.policies.current(auth.organization), body);
  }

  @Endpoint(enforceBaseline)
  async enforce(call: Call<typeof enforceBaseline>) {
    return tagged(call.reply, await this.baselines.enforce(call, call.body.note));
  }

  @Endpoint(rollBackBaseline)
  async rollBack(call: Call<typeof rollBackBaseline>) {
    return tagged(call.reply, await this.baselines.rollBack(call, call.body.snapshot, call.body.note));
  }

  @Endpoint(stopBaseline)
  async stop(call: Call<typeof stopBaseline>) {
    return tagged(call.reply, await this.baselines.stop(call, call.body.note));
  }
}
