import { deleteUpstream, listUpstreams, putUpstream } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { UpstreamsService } from './upstreams.service';

@Controller()
export class UpstreamsController {
  constructor(private readonly upstreams: UpstreamsService) {}

  @Endpoint(listUpstreams)
  list({ auth, query }: Call<typeof listUpstreams>) {
    return this.upstreams.list(auth, query);
  }

  @Endpoint(putUpstream)
  put({ auth, params, body }: Call<typeof putUpstream>) {
    return this.upstreams.put(auth, params.namespace, body);
  }

  @Endpoint(deleteUpstream)
  delete({ auth, params }: Call<typeof deleteUpstream>) {
    return this.upstreams.delete(auth, params.namespace);
  }
}
