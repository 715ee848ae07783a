import { deleteOwnRule, getOwnRule, listOwnRules, putOwnRule, validateOwnRule } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { tagged } from '../policy/if-match';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import { OwnRulesService } from './own-rules.service';
import { readOwnRule } from './read-own-rule';

@Controller()
export class OwnRulesController {
  constructor(
    private readonly rules: OwnRulesService,
    private readonly policies: PolicyStore,
  ) {}

  @Endpoint(listOwnRules)
  async list({ auth, query }: Call<typeof listOwnRules>) {
    return pageByName(await this.rules.list(auth.organization), ({ id }) => id, query);
  }

  @Endpoint(getOwnRule)
  async get({ auth, params, reply }: Call<typeof getOwnRule>) {
    return tagged(reply, await this.rules.get(auth.organization, params.id));
  }

  @Endpoint(putOwnRule)
  async put(call: Call<typeof putOwnRule>) {
    return tagged(call.reply, await this.rules.put(call, call.body));
  }

  @Endpoint(deleteOwnRule)
  delete(call: Call<typeof deleteOwnRule>) {
    return this.rules.delete(call);
  }

  @Endpoint(validateOwnRule)
  async validate({ auth, body }: Call<typeof validateOwnRule>) {
    return readOwnRule((await this.policies.current(auth.organization)).library, body.yaml);
  }
}
