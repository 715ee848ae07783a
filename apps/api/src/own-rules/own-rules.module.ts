import { Module } from '@nestjs/common';
import { OwnRulesController } from './own-rules.controller';
import { OwnRulesService } from './own-rules.service';

@Module({ controllers: [OwnRulesController], providers: [OwnRulesService] })
export class OwnRulesModule {}
