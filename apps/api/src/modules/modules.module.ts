import { Module } from '@nestjs/common';
import { ModuleDescriptions } from './module-descriptions';
import { ModulesController } from './modules.controller';
import { PinsController } from './pins.controller';
import { PreviewAllowance } from './preview-allowance';

const shared = [ModuleDescriptions, PreviewAllowance];

@Module({ controllers: [ModulesController, PinsController], providers: shared, exports: shared })
export class ModulesModule {}
