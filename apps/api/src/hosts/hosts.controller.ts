import { listHosts } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { HostsService } from './hosts.service';

@Controller()
export class HostsController {
  constructor(private readonly hosts: HostsService) {}

  @Endpoint(listHosts)
  list({ auth, query }: Call<typeof listHosts>) {
    return this.hosts.list(auth, query);
  }
}
