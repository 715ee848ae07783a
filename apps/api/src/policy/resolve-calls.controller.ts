import { resolveCalls } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { ResolveCallsService } from './resolve-calls.service';

@Controller()
export class ResolveCallsController {
  constructor(private readonly calls: ResolveCallsService) {}

  @Endpoint(resolveCalls)
  resolve({ auth, body }: Call<typeof resolveCalls>) {
    return this.calls.resolve(auth, body);
  }
}
