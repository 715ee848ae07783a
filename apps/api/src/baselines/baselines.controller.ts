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
import { BaselinesService } from './baselines.service';

@Controller()
export class BaselinesController {
  constructor(private readonly baselines: BaselinesService) {}

  @Endpoint(getBaseline)
  async get({ auth, reply }: Call<typeof getBaseline>) {
    return tagged(reply, await this.baselines.read(auth));
  }

  @Endpoint(getBaselineDraft)
  async getDraft({ auth, reply }: Call<typeof getBaselineDraft>) {
    return tagged(reply, await this.baselines.read(auth)).draft;
  }

  @Endpoint(putBaselineDraft)
  async putDraft({ auth, body, ifMatch, reply }: Call<typeof putBaselineDraft>) {
    return tagged(reply, await this.baselines.saveDraft(auth, body, ifMatch));
  }

  @Endpoint(checkBaselineDraft)
  check({ auth, body }: Call<typeof checkBaselineDraft>) {
    return this.baselines.check(auth, body);
  }

  @Endpoint(enforceBaseline)
  async enforce({ auth, body, ifMatch, reply }: Call<typeof enforceBaseline>) {
    return tagged(reply, await this.baselines.enforce(auth, body.note, ifMatch));
  }

  @Endpoint(rollBackBaseline)
  async rollBack({ auth, body, ifMatch, reply }: Call<typeof rollBackBaseline>) {
    return tagged(reply, await this.baselines.rollBack(auth, body, ifMatch));
  }

  @Endpoint(stopBaseline)
  async stop({ auth, body, ifMatch, reply }: Call<typeof stopBaseline>) {
    return tagged(reply, await this.baselines.stop(auth, body.note, ifMatch));
  }
}
