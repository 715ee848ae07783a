import { Module } from '@nestjs/common';
import { TeamAssignments } from './team-assignments.service';
import { TeamsController } from './teams.controller';
import { TeamsService } from './teams.service';

@Module({ controllers: [TeamsController], providers: [TeamAssignments, TeamsService] })
export class TeamsModule {}
