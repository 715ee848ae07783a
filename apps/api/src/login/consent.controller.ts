import { approveLogin, checkLoginRequest } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { LoginService } from './login.service';

@Controller()
export class ConsentController {
  constructor(private readonly logins: LoginService) {}

  @Endpoint(checkLoginRequest)
  check({ auth, body }: Call<typeof checkLoginRequest>) {
    return this.logins.check(auth, body.request);
  }

  @Endpoint(approveLogin)
  approve({ auth, body }: Call<typeof approveLogin>) {
    return this.logins.approve(auth, body.request);
  }
}
