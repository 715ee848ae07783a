import { leaveOrg, listMembers, type Member, removeMember, updateMember } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { asId, type Call, Endpoint, type Page } from '../core';
import { MembersService } from './members.service';

@Controller()
export class MembersController {
  constructor(private readonly members: MembersService) {}

  @Endpoint(listMembers)
  list({ auth, query }: Call<typeof listMembers>): Promise<Page<Member>> {
    return this.members.list(auth, query);
  }

  @Endpoint(updateMember)
  update({ auth, params, body }: Call<typeof updateMember>): Promise<Member> {
    return this.members.setRole(auth, asId(params.user_id, 'member'), body.role);
  }

  @Endpoint(removeMember)
  remove({ auth, params, query }: Call<typeof removeMember>): Promise<void> {
    return this.members.remove(auth, asId(params.user_id, 'member'), query);
  }

  @Endpoint(leaveOrg)
  leave({ auth, params }: Call<typeof leaveOrg>): Promise<void> {
    return this.members.leave(auth, params.slug.toLowerCase());
  }
}
