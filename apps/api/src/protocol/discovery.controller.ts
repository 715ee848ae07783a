import { SigningKeys } from '@forkless/keys';
import { loginService } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { type ProtocolCall, ProtocolRoute, SETTINGS } from '../core';
import { hostnameOf } from '../policy/build-spec';
import { onEveryHost, prefixOf, type ProtocolRequest } from './protocol-request';
import { sendRefusal } from './send-refusal';

@Controller()
export class DiscoveryController {
  constructor(
    private readonly signingKeys: SigningKeys,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** It answers for any label, so that nobody learns from it which organizations exist. */
  @ProtocolRoute({
    method: 'GET',
    paths: onEveryHost('/.well-known/terraform.json'),
    access: 'anyone',
    sendProblem: sendRefusal,
  })
  services({ request }: ProtocolCall<'anyone', ProtocolRequest>) {
    const { label } = request.params;
    const host = label === undefined ? request.hostname : hostnameOf(this.settings, label);
    return {
      'modules.v1': `${prefixOf(request)}/v1/modules/`,
      'login.v1': loginService(this.settings, host.toLowerCase().replace(/\.$/, '')),
    };
  }

  @ProtocolRoute({ method: 'GET', paths: onEveryHost('/.well-known/jwks.json'), access: 'anyone' })
  keys() {
    return this.signingKeys.jwks();
  }
}
