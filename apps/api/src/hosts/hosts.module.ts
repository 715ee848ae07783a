import { Module } from '@nestjs/common';
import { FrameworkHostsController } from './framework-hosts.controller';
import { HostsController } from './hosts.controller';

@Module({ controllers: [FrameworkHostsController, HostsController] })
export class HostsModule {}
