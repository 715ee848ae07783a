import { Analyses } from '@forkless/builds';
import { Database } from '@forkless/db';
import { Jobs } from '@forkless/jobs';
import { ModuleStore } from '@forkless/module-store';
import type { Settings } from '@forkless/settings';
import { Module } from '@nestjs/common';
import { SETTINGS } from '../core';

@Module({
  providers: [
    {
      provide: Analyses,
      inject: [SETTINGS, Database, ModuleStore, Jobs],
      useFactory: (settings: Settings, db: Database, modules: ModuleStore, jobs: Jobs) =>
        new Analyses({ settings, db, modules, jobs }),
    },
  ],
  exports: [Analyses],
})
export class AnalysesModule {}
