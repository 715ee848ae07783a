import { Module } from '@nestjs/common';
import { FrameworkHostsController } from './framework-hosts.controller';
import { FrameworkHostsService } from './framework-hosts.service';
import { HostsController } from './hosts.controller';
import { HostsService } from './hosts.service';

@Module({
  controllers: [FrameworkHostsController, HostsController],
  providers: [FrameworkHostsService, HostsService],
})
export class HostsModule {}
