import { getCheckPolicy } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { CheckPolicyService } from './check-policy.service';

@Controller()
export class CheckPolicyController {
  constructor(private readonly policy: CheckPolicyService) {}

  @Endpoint(getCheckPolicy)
  get({ auth, body }: Call<typeof getCheckPolicy>) {
    return this.policy.get(auth, body);
  }
}
