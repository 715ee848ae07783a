import { Module } from '@nestjs/common';
import { AnalysesModule } from '../modules/analyses.module';
import { ModulesModule } from '../modules/modules.module';
import { ForkImportsService } from './fork-imports.service';
import { ForksController } from './forks.controller';
import { UpgradesService } from './upgrades.service';

@Module({
  imports: [AnalysesModule, ModulesModule],
  controllers: [ForksController],
  providers: [ForkImportsService, UpgradesService],
})
export class ForksModule {}
