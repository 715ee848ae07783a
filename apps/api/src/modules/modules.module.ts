import { Module } from '@nestjs/common';
import { OfferedVersions } from '../protocol/offered-versions';
import { ModuleDescriptions } from './module-descriptions';
import { ModulesController } from './modules.controller';
import { ModulesService } from './modules.service';
import { PinsController } from './pins.controller';
import { PinsService } from './pins.service';
import { PreviewAllowance } from './preview-allowance';

const shared = [ModuleDescriptions, OfferedVersions, PreviewAllowance];

@Module({
  controllers: [ModulesController, PinsController],
  providers: [...shared, ModulesService, PinsService],
  exports: shared,
})
export class ModulesModule {}
