import { deleteOwnRule, getOwnRule, listOwnRules, putOwnRule, validateOwnRule } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { tagged } from '../policy/if-match';
import { OwnDefinitionsService } from './own-definitions.service';

@Controller()
export class OwnRulesController {
  constructor(private readonly own: OwnDefinitionsService) {}

  @Endpoint(listOwnRules)
  async list({ auth, query }: Call<typeof listOwnRules>) {
    const page = await this.own.rules.list(auth, query);
    return query.brief ? { ...page, items: page.items.map(({ definition, yaml, ...rest }) => rest) } : page;
  }

  @Endpoint(getOwnRule)
  async get({ auth, params, reply }: Call<typeof getOwnRule>) {
    return tagged(reply, await this.own.rules.get(auth, params.id));
  }

  @Endpoint(putOwnRule)
  async put({ auth, params, body, ifMatch, reply }: Call<typeof putOwnRule>) {
    return tagged(reply, await this.own.rules.put(auth, params.id, body, ifMatch));
  }

  @Endpoint(deleteOwnRule)
  delete({ auth, params, ifMatch }: Call<typeof deleteOwnRule>) {
    return this.own.rules.delete(auth, params.id, ifMatch);
  }

  @Endpoint(validateOwnRule)
  validate({ auth, body }: Call<typeof validateOwnRule>) {
    return this.own.rules.validate(auth, body.yaml);
  }
}
