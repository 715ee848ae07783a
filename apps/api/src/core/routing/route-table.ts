import type { Route } from '@forkless/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService, HttpAdapterHost, MetadataScanner, Reflector } from '@nestjs/core';
import type { FastifyInstance, RouteHandlerMethod } from 'fastify';
import { ProblemFilter } from '../problems/problem.filter';
import { ROUTE } from './endpoint.decorator';
import { PROTOCOL_ROUTE, type ProtocolRouteOptions } from './protocol-route.decorator';

/** Finds what the controllers declare: it lists the admin routes, and mounts the protocol's. */
@Injectable()
export class RouteTable implements OnModuleInit {
  readonly routes: Route[] = [];

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly reflector: Reflector,
    private readonly host: HttpAdapterHost,
    private readonly problems: ProblemFilter,
  ) {}

  onModuleInit(): void {
    for (const wrapper of this.discovery.getControllers()) {
      const controller = wrapper.instance as Record<string, RouteHandlerMethod>;
      for (const name of this.scanner.getAllMethodNames(Object.getPrototypeOf(controller) as object)) {
        const method = controller[name] as RouteHandlerMethod;
        const route = this.reflector.get<Route | undefined>(ROUTE, method);
        if (route) this.routes.push(route);
        const protocol = this.reflector.get<ProtocolRouteOptions | undefined>(PROTOCOL_ROUTE, method);
        if (protocol) this.mount(protocol, method.bind(controller as never));
      }
    }
  }

  private mount({ method, paths, sendProblem }: ProtocolRouteOptions, handler: RouteHandlerMethod): void {
    for (const url of paths) {
      this.host.httpAdapter.getInstance<FastifyInstance>().route({
        method,
        url,
        handler,
        errorHandler: (error, request, reply) => this.problems.answer(error, request, reply, sendProblem),
      });
    }
  }
}
