import { Controller } from '@nestjs/common';
import { type ProtocolCall, ProtocolRoute } from '../core';
import { type DetailRequest, ModuleDetailsService } from './module-details.service';
import { onEveryHost } from './protocol-request';
import { sendRefusal } from './send-refusal';

type DetailCall = ProtocolCall<'download-token', DetailRequest>;

const MODULE = '/v1/modules/:ns/:name/:provider';

/** The routes of the public registry's API that are not part of the registry protocol. */
@Controller()
export class ModuleDetailsController {
  constructor(private readonly modules: ModuleDetailsService) {}

  @ProtocolRoute({
    method: 'GET',
    paths: onEveryHost(MODULE, `${MODULE}/:version`),
    access: 'download-token',
    sendProblem: sendRefusal,
  })
  details({ auth, request }: DetailCall): Promise<object> {
    return this.modules.describe(auth, request);
  }

  @ProtocolRoute({
    method: 'GET',
    paths: onEveryHost(`${MODULE}/download`),
    access: 'download-token',
    sendProblem: sendRefusal,
  })
  async downloadLatest({ auth, request, reply }: DetailCall): Promise<void> {
    const version = await this.modules.latestVersion(auth, request);
    reply.redirect(request.url.replace(/\/download(?=\?|$)/, `/${encodeURIComponent(version)}/download`));
  }
}
