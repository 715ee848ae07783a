import { checkPolicyPush, pullPolicy, pushPolicy } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { tagged } from '../policy/if-match';
import { PolicyPushService } from './policy-push.service';

@Controller()
export class PolicyPushController {
  constructor(private readonly policy: PolicyPushService) {}

  @Endpoint(pullPolicy)
  async pull({ auth, reply }: Call<typeof pullPolicy>) {
    return tagged(reply, await this.policy.pull(auth));
  }

  @Endpoint(checkPolicyPush)
  check({ auth, body }: Call<typeof checkPolicyPush>) {
    return this.policy.check(auth, body);
  }

  @Endpoint(pushPolicy)
  async push({ auth, body, ifMatch, reply }: Call<typeof pushPolicy>) {
    return tagged(reply, await this.policy.push(auth, body, ifMatch));
  }
}
