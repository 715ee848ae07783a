import { createResetLink, getMe, signOut, updateMe } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { AccountsService } from './accounts.service';

@Controller()
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Endpoint(getMe)
  me({ auth }: Call<typeof getMe>) {
    return this.accounts.me(auth);
  }

  @Endpoint(updateMe)
  rename({ auth, body }: Call<typeof updateMe>) {
    return this.accounts.rename(auth, body);
  }

  @Endpoint(signOut)
  signOut({ auth }: Call<typeof signOut>) {
    return this.accounts.signOut(auth);
  }

  @Endpoint(createResetLink)
  resetLink({ auth, body }: Call<typeof createResetLink>) {
    return this.accounts.resetLink(auth, body.email);
  }
}
