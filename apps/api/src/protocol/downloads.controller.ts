import { Controller } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ProtocolRoute } from '../core';
import type { DownloadRequest } from './download-resolver';
import { DownloadsService } from './downloads.service';
import { onEveryHost, queryOf } from './protocol-request';
import { sendDownloadRefusal, sendUrlRefusal } from './send-refusal';

const sendLocation = (reply: FastifyReply, status: number, location: string): void =>
  void reply.code(status).header('x-terraform-get', location).header('cache-control', 'no-store').send();

/** The URL form has no fixed prefix, so it also catches every unknown path of three parts or more. */
function isStray(request: DownloadRequest): boolean {
  const { ns, name, '*': rest } = request.params;
  return (Boolean(rest) || (ns === 'api' && name === 'v1')) && !queryOf(request).has('terraform-get');
}

@Controller()
export class DownloadsController {
  constructor(private readonly downloads: DownloadsService) {}

  @ProtocolRoute('GET', onEveryHost('/v1/modules/:ns/:name/:provider/:version/download'), sendDownloadRefusal)
  async registryForm(request: DownloadRequest, reply: FastifyReply): Promise<void> {
    sendLocation(reply, 204, await this.downloads.locate(request, 'registry'));
  }

  @ProtocolRoute('GET', onEveryHost('/:ns/:name/:provider', '/:ns/:name/:provider/*'), sendUrlRefusal)
  async urlForm(request: DownloadRequest, reply: FastifyReply): Promise<void> {
    if (isStray(request)) return reply.callNotFound();
    sendLocation(reply, 200, await this.downloads.locate(request, 'url'));
  }
}
