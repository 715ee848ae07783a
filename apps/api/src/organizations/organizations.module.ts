import { Module } from '@nestjs/common';
import { MembersController } from './members.controller';
import { MembersService } from './members.service';
import { OrganizationsController } from './organizations.controller';
import { OrganizationsService } from './organizations.service';

@Module({
  controllers: [MembersController, OrganizationsController],
  providers: [MembersService, OrganizationsService],
})
export class OrganizationsModule {}
