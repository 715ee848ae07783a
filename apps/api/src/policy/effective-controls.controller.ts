import { listEffectiveControls } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { EffectiveControlsService } from './effective-controls.service';

@Controller()
export class EffectiveControlsController {
  constructor(private readonly controls: EffectiveControlsService) {}

  @Endpoint(listEffectiveControls)
  list({ auth, body }: Call<typeof listEffectiveControls>) {
    return this.controls.list(auth, body);
  }
}
