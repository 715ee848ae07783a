import {
  deleteSourceHost,
  listSourceHosts,
  listSourcePins,
  putSourceHost,
  repinSources,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { SourceHostsService } from './source-hosts.service';

@Controller()
export class SourceHostsController {
  constructor(private readonly hosts: SourceHostsService) {}

  @Endpoint(listSourceHosts)
  list({ auth, query }: Call<typeof listSourceHosts>) {
    return this.hosts.list(auth, query);
  }

  @Endpoint(putSourceHost)
  put({ auth, params, body }: Call<typeof putSourceHost>) {
    return this.hosts.put(auth, params.host, body);
  }

  @Endpoint(deleteSourceHost)
  delete({ auth, params }: Call<typeof deleteSourceHost>) {
    return this.hosts.delete(auth, params.host);
  }

  @Endpoint(listSourcePins)
  pins({ auth, query }: Call<typeof listSourcePins>) {
    return this.hosts.pins(auth, query);
  }

  @Endpoint(repinSources)
  repin({ auth, body }: Call<typeof repinSources>) {
    return this.hosts.repin(auth, body);
  }
}
