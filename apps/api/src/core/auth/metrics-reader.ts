import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { sameSecret } from './same-secret';

/** A proxy on this machine connects from loopback too, but says whom it forwards for. */
const isLocal = ({ socket, headers }: FastifyRequest): boolean =>
  !headers['x-forwarded-for'] &&
  !headers.forwarded &&
  ipaddr.process(socket.remoteAddress ?? '::').range() === 'loopback';

export const isMetricsReader = (request: FastifyRequest, metricsToken: string | undefined): boolean =>
  metricsToken ? sameSecret(request.headers.authorization, `Bearer ${metricsToken}`) : isLocal(request);
