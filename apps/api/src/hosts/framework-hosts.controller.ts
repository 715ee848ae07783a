import { deleteFrameworkHost, listFrameworkHosts, putFrameworkHost } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { FrameworkHostsService } from './framework-hosts.service';

@Controller()
export class FrameworkHostsController {
  constructor(private readonly hosts: FrameworkHostsService) {}

  @Endpoint(listFrameworkHosts)
  list({ query }: Call<typeof listFrameworkHosts>) {
    return this.hosts.list(query);
  }

  @Endpoint(putFrameworkHost)
  put({ auth, params, body }: Call<typeof putFrameworkHost>) {
    return this.hosts.put(auth, params.label.toLowerCase(), body);
  }

  @Endpoint(deleteFrameworkHost)
  delete({ auth, params, query }: Call<typeof deleteFrameworkHost>) {
    return this.hosts.delete(auth, params.label.toLowerCase(), query.force);
  }
}
