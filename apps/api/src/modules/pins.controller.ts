import { listNestedPins, repinNestedModules } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { PinsService } from './pins.service';

@Controller()
export class PinsController {
  constructor(private readonly pins: PinsService) {}

  @Endpoint(listNestedPins)
  list({ auth, query }: Call<typeof listNestedPins>) {
    return this.pins.list(auth, query);
  }

  @Endpoint(repinNestedModules)
  repin({ auth, body }: Call<typeof repinNestedModules>) {
    return this.pins.repin(auth, body);
  }
}
