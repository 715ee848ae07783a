import {
  deleteVersionNotice,
  findVersionNotices,
  listVersionUsers,
  putVersionNotice,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { NoticesService } from './notices.service';
import { VersionUsersService } from './version-users.service';

@Controller()
export class NoticesController {
  constructor(
    private readonly notices: NoticesService,
    private readonly users: VersionUsersService,
  ) {}

  @Endpoint(putVersionNotice)
  put({ auth, params, body }: Call<typeof putVersionNotice>) {
    return this.notices.put(auth, params, body);
  }

  @Endpoint(deleteVersionNotice)
  reinstate({ auth, params }: Call<typeof deleteVersionNotice>) {
    return this.notices.reinstate(auth, params);
  }

  @Endpoint(findVersionNotices)
  find({ auth, body }: Call<typeof findVersionNotices>) {
    return this.notices.find(auth, body.releases);
  }

  @Endpoint(listVersionUsers)
  listUsers({ auth, params, query }: Call<typeof listVersionUsers>) {
    return this.users.list(auth, params, query);
  }
}
