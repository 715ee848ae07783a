import { Controller } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type OnDenied,
  type ProblemError,
  type ProtocolCall,
  ProtocolRoute,
  type ProtocolRouteOptions,
} from '../core';
import type { DownloadRequest } from './download-resolver';
import { DownloadsService } from './downloads.service';
import { locationHeader, onEveryHost, queryOf } from './protocol-request';
import { sendDownloadRefusal, sendUrlRefusal } from './send-refusal';

type DownloadCall = ProtocolCall<'download-token', DownloadRequest>;

const sendLocation = (reply: FastifyReply, status: number, location: string): void =>
  void reply
    .code(status)
    .header(locationHeader(reply.request), location)
    .header('cache-control', 'no-store')
    .send();

/** The URL form has no fixed prefix, so it also catches every unknown path of three parts or more. */
function isStray(request: DownloadRequest): boolean {
  const { ns, name, '*': rest } = request.params;
  return (Boolean(rest) || (ns === 'api' && name === 'v1')) && !queryOf(request).has('terraform-get');
}

@Controller()
export class DownloadsController implements OnDenied {
  constructor(private readonly downloads: DownloadsService) {}

  @ProtocolRoute({
    method: 'GET',
    paths: onEveryHost('/v1/modules/:ns/:name/:provider/:version/download'),
    access: 'download-token',
    sendProblem: sendDownloadRefusal,
  })
  async registryForm({ auth, request, reply }: DownloadCall): Promise<void> {
    sendLocation(reply, 204, await this.downloads.locate(auth, request, 'registry'));
  }

  @ProtocolRoute({
    method: 'GET',
    paths: onEveryHost('/:ns/:name/:provider', '/:ns/:name/:provider/*'),
    access: 'download-token',
    form: 'url',
    sendProblem: sendUrlRefusal,
    isStray,
  })
  async urlForm({ auth, request, reply }: DownloadCall): Promise<void> {
    sendLocation(reply, 200, await this.downloads.locate(auth, request, 'url'));
  }

  onDenied(denial: ProblemError, request: DownloadRequest, { form }: ProtocolRouteOptions): Promise<void> {
    return this.downloads.recordRefusal(denial, request, form);
  }
}
