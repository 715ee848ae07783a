import { Builds } from '@forkless/builds';
import { Database } from '@forkless/db';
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
    {
      provide: Builds,
      inject: [SETTINGS, Database, LOGGER, ModuleStore, SigningKeys],
      useFactory: (
        settings: Settings,
        db: Database,
        logger: Logger,
        modules: ModuleStore,
        keys: SigningKeys,
      ) => new Builds({ settings, db, logger, modules, keys }),
    },
  ],
  exports: [ModuleStore, SigningKeys, Builds],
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
