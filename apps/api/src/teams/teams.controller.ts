import { createTeam, deleteTeam, listTeams, putMemberTeams, putTokenTeams } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { asId, type Call, Endpoint } from '../core';
import { TeamAssignments } from './team-assignments.service';
import { TeamsService } from './teams.service';

@Controller()
export class TeamsController {
  constructor(
    private readonly teams: TeamsService,
    private readonly assignments: TeamAssignments,
  ) {}

  @Endpoint(listTeams)
  list({ auth, query }: Call<typeof listTeams>) {
    return this.teams.list(auth, query);
  }

  @Endpoint(createTeam)
  create({ auth, body }: Call<typeof createTeam>) {
    return this.teams.create(auth, body.name);
  }

  @Endpoint(deleteTeam)
  delete({ auth, params }: Call<typeof deleteTeam>) {
    return this.teams.delete(auth, params.name.toLowerCase());
  }

  @Endpoint(putMemberTeams)
  assignMember({ auth, params, body }: Call<typeof putMemberTeams>) {
    return this.assignments.toMember(auth, asId(params.user_id, 'member'), body.teams);
  }

  @Endpoint(putTokenTeams)
  assignToken({ auth, params, body }: Call<typeof putTokenTeams>) {
    return this.assignments.toToken(auth, asId(params.id, 'token'), body.teams);
  }
}
