import { isIP } from 'node:net';
import { deriveKey, type Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { sameSecret } from '../auth/same-secret';
import { SETTINGS } from '../injection-tokens';

@Injectable()
export class ClientAddresses {
  private readonly dashboardKey: string;

  constructor(@Inject(SETTINGS) settings: Settings) {
    this.dashboardKey = deriveKey(settings, 'dashboard').toString('hex');
  }

  /** The caller's address: as the dashboard or a trusted proxy tells it, else the socket's. */
  of(request: FastifyRequest): string {
    const told = request.headers['x-forkless-client-ip'];
    if (typeof told !== 'string' || !isIP(told)) return request.ip;
    return sameSecret(request.headers['x-forkless-dashboard-key'], this.dashboardKey) ? told : request.ip;
  }
}
