import { Module } from '@nestjs/common';
import { WaiverSettingsService } from './waiver-settings.service';
import { WaiversController } from './waivers.controller';
import { WaiversService } from './waivers.service';

@Module({ controllers: [WaiversController], providers: [WaiversService, WaiverSettingsService] })
export class WaiversModule {}
