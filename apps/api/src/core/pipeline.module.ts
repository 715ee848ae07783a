import { Builds } from '@forkless/builds';
import { Database } from '@forkless/db';
import { Jobs } from '@forkless/jobs';
import { SigningKeys } from '@forkless/keys';
import { ModuleStore } from '@forkless/module-store';
import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { type BeforeApplicationShutdown, Global, Module, type OnModuleInit } from '@nestjs/common';
import { LOGGER, SETTINGS } from './injection-tokens';

/** The API's way to upstreams and to the workers. */
@Global()
@Module({
  providers: [
    {
      provide: ModuleStore,
      inject: [SETTINGS, Database, LOGGER],
      useFactory: (settings: Settings, db: Database, logger: Logger) =>
        new ModuleStore({ settings, db, logger }),
    },
    {
      provide: SigningKeys,
      inject: [SETTINGS, Database],
      useFactory: (settings: Settings, db: Database) => new SigningKeys(settings, db),
    },
    { provide: Jobs, inject: [SETTINGS, LOGGER], useFactory: Jobs.open },
    {
      provide: Builds,
      inject: [SETTINGS, Database, LOGGER, ModuleStore, SigningKeys, Jobs],
      useFactory: (
        settings: Settings,
        db: Database,
        logger: Logger,
        modules: ModuleStore,
        keys: SigningKeys,
        jobs: Jobs,
      ) => new Builds({ settings, db, logger, modules, keys, jobs }),
    },
  ],
  exports: [ModuleStore, SigningKeys, Jobs, Builds],
})
export class PipelineModule implements OnModuleInit, BeforeApplicationShutdown {
  constructor(
    private readonly builds: Builds,
    private readonly jobs: Jobs,
  ) {}

  onModuleInit(): Promise<void> {
    return this.builds.connect();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([this.builds.close(), this.jobs.close()]);
  }
}
