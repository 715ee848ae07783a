import type { Route } from '@forkless/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService, HttpAdapterHost, MetadataScanner, Reflector } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Admitted, ProtocolAccess } from '../auth/access-rule';
import { AccessGuard, type RoutedRequest } from '../auth/access.guard';
import { ProblemError } from '../problems/problem-error';
import { ProblemFilter } from '../problems/problem.filter';
import { ROUTE } from './endpoint.decorator';
import {
  type OnDenied,
  PROTOCOL_ROUTE,
  type ProtocolCall,
  type ProtocolRouteOptions,
} from './protocol-route.decorator';

type Method = (call: ProtocolCall<ProtocolAccess>) => unknown;

/** Finds what the controllers declare: it lists the admin routes, and mounts the protocol's behind the guard. */
@Injectable()
export class RouteTable implements OnModuleInit {
  readonly routes: Route[] = [];

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly reflector: Reflector,
    private readonly host: HttpAdapterHost,
    private readonly guard: AccessGuard,
    private readonly problems: ProblemFilter,
  ) {}

  onModuleInit(): void {
    for (const wrapper of this.discovery.getControllers()) {
      const controller = wrapper.instance as Record<string, Method>;
      for (const name of this.scanner.getAllMethodNames(Object.getPrototypeOf(controller) as object)) {
        const method = controller[name] as Method;
        const route = this.reflector.get<Route | undefined>(ROUTE, method);
        if (route) this.routes.push(route);
        const protocol = this.reflector.get<ProtocolRouteOptions | undefined>(PROTOCOL_ROUTE, method);
        if (protocol) this.mount(protocol, controller, method);
      }
    }
  }

  private mount(route: ProtocolRouteOptions, controller: Partial<OnDenied>, method: Method): void {
    const handler = async (request: RoutedRequest, reply: FastifyReply): Promise<unknown> => {
      if (route.isStray?.(request)) return reply.callNotFound();
      let auth: Admitted<ProtocolAccess>;
      try {
        auth = await this.guard.admit(route, request);
      } catch (error) {
        if (error instanceof ProblemError) await controller.onDenied?.(error, request, route);
        throw error;
      }
      return await method.call(controller, { auth, request, reply });
    };
    for (const url of route.paths) {
      this.host.httpAdapter.getInstance<FastifyInstance>().route({
        method: route.method,
        url,
        handler,
        errorHandler: (error, request, reply) =>
          void this.problems.answer(error, request, reply, route.sendProblem),
      });
    }
  }
}
