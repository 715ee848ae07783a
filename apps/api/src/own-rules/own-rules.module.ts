import { Module } from '@nestjs/common';
import { OwnControlsController } from './own-controls.controller';
import { OwnDefinitionsService } from './own-definitions.service';
import { OwnRulesController } from './own-rules.controller';

@Module({ controllers: [OwnRulesController, OwnControlsController], providers: [OwnDefinitionsService] })
export class OwnRulesModule {}
