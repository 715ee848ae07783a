import { Controller } from '@nestjs/common';
import { type ProtocolCall, ProtocolRoute } from '../core';
import { MIRROR_PREFIX, type ProtocolRequest } from './protocol-request';
import { ProviderMirrorService } from './provider-mirror.service';
import { sendRefusal } from './send-refusal';

type MirrorRequest = ProtocolRequest<{ registry: string; '*': string }>;

@Controller()
export class ProviderMirrorController {
  constructor(private readonly mirror: ProviderMirrorService) {}

  @ProtocolRoute({
    method: 'GET',
    paths: [`${MIRROR_PREFIX}:registry/v1/providers/*`],
    access: 'download-token',
    sendProblem: sendRefusal,
  })
  lookUp({ request: { params } }: ProtocolCall<'download-token', MirrorRequest>): Promise<object> {
    return this.mirror.lookUp(params.registry, params['*']);
  }
}
