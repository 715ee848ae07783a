import { Database } from '@forkless/db';
import { DiskSpace, type Logger } from '@forkless/service';
import { databaseUrl, type Settings } from '@forkless/settings';
import { type DynamicModule, Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, DiscoveryModule } from '@nestjs/core';
import { AccessGuard } from './auth/access.guard';
import { ArchiveTickets } from './auth/archive-tickets';
import { LoginCodeAuthenticator } from './auth/login-code.authenticator';
import { SessionAuthenticator } from './auth/session.authenticator';
import { TokenAuthenticator } from './auth/token.authenticator';
import { ClientAddresses } from './http/client-addresses';
import { LargeBodies } from './http/large-bodies';
import { Metrics } from './http/metrics';
import { RequestHooks } from './http/request-hooks';
import { LOGGER, SETTINGS } from './injection-tokens';
import { SharedRateLimiter } from './limits/shared-rate-limiter';
import { ProblemFilter } from './problems/problem.filter';
import { OpenApiController } from './routing/openapi.controller';
import { RouteTable } from './routing/route-table';

const shared = [ArchiveTickets, ClientAddresses, Metrics, SharedRateLimiter, TokenAuthenticator];

@Global()
@Module({
  imports: [DiscoveryModule],
  controllers: [OpenApiController],
  providers: [
    ...shared,
    AccessGuard,
    LargeBodies,
    LoginCodeAuthenticator,
    ProblemFilter,
    RequestHooks,
    RouteTable,
    SessionAuthenticator,
    { provide: APP_GUARD, useExisting: AccessGuard },
    { provide: APP_FILTER, useExisting: ProblemFilter },
  ],
  exports: shared,
})
export class CoreModule implements OnApplicationShutdown {
  static with(settings: Settings, logger: Logger): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: LOGGER, useValue: logger },
      {
        provide: Database,
        useFactory: () => new Database(databaseUrl(settings), settings.databaseTimeoutSeconds),
      },
      {
        provide: DiskSpace,
        inject: [Database],
        useFactory: (db: Database) => new DiskSpace(settings, logger, db.connections),
      },
    ];
    return { module: CoreModule, providers, exports: providers };
  }

  constructor(private readonly db: Database) {}

  onApplicationShutdown(): Promise<void> {
    return this.db.$disconnect();
  }
}
