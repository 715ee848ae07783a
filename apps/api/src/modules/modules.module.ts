import { Module } from '@nestjs/common';
import { OfferedVersions } from '../protocol/offered-versions';
import { AnalysesModule } from './analyses.module';
import { ModuleDescriptions } from './module-descriptions';
import { ModuleStandings } from './module-standings.service';
import { ModulesController } from './modules.controller';
import { ModulesService } from './modules.service';
import { PinsController } from './pins.controller';
import { PinsService } from './pins.service';
import { PreviewAllowance } from './preview-allowance';
import { ReadmesService } from './readmes.service';

const shared = [ModuleDescriptions, OfferedVersions, PreviewAllowance];

@Module({
  imports: [AnalysesModule],
  controllers: [ModulesController, PinsController],
  providers: [...shared, ModulesService, ModuleStandings, PinsService, ReadmesService],
  exports: shared,
})
export class ModulesModule {}
