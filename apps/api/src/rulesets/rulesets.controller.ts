import { deleteRuleset, getRuleset, listRulesets, putRuleset } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { tagged } from '../policy/if-match';
import { RulesetsService } from './rulesets.service';

@Controller()
export class RulesetsController {
  constructor(private readonly rulesets: RulesetsService) {}

  @Endpoint(listRulesets)
  list({ auth, query }: Call<typeof listRulesets>) {
    return this.rulesets.list(auth, query);
  }

  @Endpoint(getRuleset)
  async get({ auth, params, reply }: Call<typeof getRuleset>) {
    return tagged(reply, await this.rulesets.get(auth, params.name));
  }

  @Endpoint(putRuleset)
  async put({ auth, params, body, ifMatch, reply }: Call<typeof putRuleset>) {
    return tagged(reply, await this.rulesets.put(auth, params.name, body, ifMatch));
  }

  @Endpoint(deleteRuleset)
  delete({ auth, params, ifMatch }: Call<typeof deleteRuleset>) {
    return this.rulesets.delete(auth, params.name, ifMatch);
  }
}
