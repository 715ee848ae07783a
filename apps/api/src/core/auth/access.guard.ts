import { SECRET_PREFIXES } from '@forkless/accounts';
import type { Access, Route } from '@forkless/contracts';
import type { Permission } from '@forkless/model';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ClientAddresses } from '../http/client-addresses';
import { notFound, ProblemError } from '../problems/problem-error';
import { admittedCalls, type Call, ROUTE } from '../routing/endpoint.decorator';
import { checkParams, parseInput } from '../routing/input';
import type { Caller, OrgAuth } from './auth-context';
import { secretOf } from './credential';
import { SessionAuthenticator } from './session.authenticator';
import { TokenAuthenticator, tokenRefusals } from './token.authenticator';

/** Stands before every admin route: who is calling, may they, and is their input sound? */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: TokenAuthenticator,
    private readonly sessions: SessionAuthenticator,
    private readonly addresses: ClientAddresses,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = this.reflector.get<Route | undefined>(ROUTE, context.getHandler());
    if (!route) return false;
    const request = context.switchToHttp().getRequest<FastifyRequest<{ Params: Record<string, string> }>>();
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    reply.headers({
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'x-request-id': request.id,
    });
    const { params, headers } = request;
    checkParams(params);
    const auth = await this.admit(route.access, await this.identify(headers.authorization), params['org']);
    const ip = this.addresses.of(request);
    admittedCalls.set(request, {
      auth: auth && { ...auth, ip },
      params,
      query: route.query && parseInput(route.query, request.query, 'query'),
      body: route.body && parseInput(route.body, request.body ?? {}, 'body'),
      ifMatch: headers['if-match'],
      ip,
      request,
      reply,
    });
    return true;
  }

  /** The caller, or why there is none. */
  private async identify(header: string | undefined): Promise<Caller | string> {
    const secret = secretOf(header);
    if (secret?.startsWith(SECRET_PREFIXES.session)) {
      return (await this.sessions.authenticate(secret)) ?? 'Your session has ended. Sign in again.';
    }
    const auth = await this.tokens.authenticate(header);
    return typeof auth === 'string' ? tokenRefusals[auth] : auth;
  }

  private async admit(access: Access, caller: Caller | string, slug = ''): Promise<Call<Route>['auth']> {
    if (access === 'public') return typeof caller === 'string' ? null : caller;
    if (typeof caller === 'string') throw new ProblemError(401, caller);
    if (access === 'user') {
      if (caller.token)
        throw new ProblemError(403, 'A token cannot act on an account. Sign in to the dashboard.');
      return caller;
    }
    if (access === 'operator') {
      const { actor, user, token } = caller;
      // Without the token's organization: what an operator does is no event of that tenant's.
      if (user?.isOperator && (!caller.token || caller.permissions.has('org:own')))
        return { actor, user, token };
      throw new ProblemError(
        403,
        "This is for the instance's operators, signed in or with a personal token that has the org:own scope.",
      );
    }
    return this.admitToOrganization(access, caller, slug.toLowerCase());
  }

  private async admitToOrganization(permission: Permission, caller: Caller, slug: string): Promise<OrgAuth> {
    const auth = caller.token ? caller : await this.sessions.enter(caller, slug);
    if (auth?.organization.slug !== slug) throw notFound(`organization "${slug}"`);
    if (auth.permissions.has(permission)) return auth;
    throw new ProblemError(
      403,
      auth.token
        ? `This needs the ${permission} scope, which the token or its maker lacks. Use a token that has it.`
        : `This needs the ${permission} permission, which your role lacks. Ask an admin of ${slug}.`,
    );
  }
}
