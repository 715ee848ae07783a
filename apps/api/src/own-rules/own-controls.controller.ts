import {
  deleteOwnControl,
  getOwnControl,
  listOwnControls,
  putOwnControl,
  validateOwnControl,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { tagged } from '../policy/if-match';
import { OwnDefinitionsService } from './own-definitions.service';

@Controller()
export class OwnControlsController {
  constructor(private readonly own: OwnDefinitionsService) {}

  @Endpoint(listOwnControls)
  list({ auth, query }: Call<typeof listOwnControls>) {
    return this.own.controls.list(auth, query);
  }

  @Endpoint(getOwnControl)
  async get({ auth, params, reply }: Call<typeof getOwnControl>) {
    return tagged(reply, await this.own.controls.get(auth, params.id));
  }

  @Endpoint(putOwnControl)
  async put({ auth, params, body, ifMatch, reply }: Call<typeof putOwnControl>) {
    return tagged(reply, await this.own.controls.put(auth, params.id, body, ifMatch));
  }

  @Endpoint(deleteOwnControl)
  delete({ auth, params, ifMatch }: Call<typeof deleteOwnControl>) {
    return this.own.controls.delete(auth, params.id, ifMatch);
  }

  @Endpoint(validateOwnControl)
  validate({ auth, body }: Call<typeof validateOwnControl>) {
    return this.own.controls.validate(auth, body.yaml);
  }
}
