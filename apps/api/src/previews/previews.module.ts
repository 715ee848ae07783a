import { Module } from '@nestjs/common';
import { ModulesModule } from '../modules/modules.module';
import { PreviewsController } from './previews.controller';
import { PreviewsService } from './previews.service';

@Module({ imports: [ModulesModule], controllers: [PreviewsController], providers: [PreviewsService] })
export class PreviewsModule {}
