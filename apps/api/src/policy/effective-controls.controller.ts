import { listEffectiveControls } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { effectiveControls } from './effective-controls';
import { PolicyStore } from './policy.store';

@Controller()
export class EffectiveControlsController {
  constructor(private readonly policies: PolicyStore) {}

  @Endpoint(listEffectiveControls)
  async list({ auth, body }: Call<typeof listEffectiveControls>) {
    return { items: effectiveControls(await this.policies.current(auth.organization), body) };
  }
}
