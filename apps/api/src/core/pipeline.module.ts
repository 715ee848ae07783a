import { Database } from '@forkless/db';
import { Builds } from '@forkless/jobs';
import { ModuleStore } from '@forkless/module-store';
import type { Logger, Settings } from '@forkless/settings';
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
      provide: Builds,
      inject: [SETTINGS, Database, LOGGER, ModuleStore],
      useFactory: (settings: Settings, db: Database, logger: Logger, modules: ModuleStore) =>
        new Builds({ settings, db, logger, modules }),
    },
  ],
  exports: [ModuleStore, Builds],
})
export class PipelineModule implements OnModuleInit, BeforeApplicationShutdown {
  constructor(private readonly builds: Builds) {}

  onModuleInit(): Promise<void> {
    return this.builds.connect();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.builds.close();
  }
}
