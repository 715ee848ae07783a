import { Module } from '@nestjs/common';
import { MembersController } from './members.controller';
import { MembersService } from './members.service';
import { OrganizationsController } from './organizations.controller';

@Module({ controllers: [MembersController, OrganizationsController], providers: [MembersService] })
export class OrganizationsModule {}
