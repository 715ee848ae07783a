import { Analyses } from '@forkless/builds';
import { Database } from '@forkless/db';
import { Jobs } from '@forkless/jobs';
import { ModuleStore } from '@forkless/module-store';
import type { Settings } from '@forkless/settings';
import { Module } from '@nestjs/common';
import { SETTINGS } from '../core';
import { ModulesModule } from '../modules/modules.module';
import { ForkImportsService } from './fork-imports.service';
import { ForksController } from './forks.controller';
import { UpgradesService } from './upgrades.service';

@Module({
  imports: [ModulesModule],
  controllers: [ForksController],
  providers: [
    {
      provide: Analyses,
      inject: [SETTINGS, Database, ModuleStore, Jobs],
      useFactory: (settings: Settings, db: Database, modules: ModuleStore, jobs: Jobs) =>
        new Analyses({ settings, db, modules, jobs }),
    },
    ForkImportsService,
    UpgradesService,
  ],
})
export class ForksModule {}
