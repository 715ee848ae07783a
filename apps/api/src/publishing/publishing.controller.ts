import { getPublication, listPublishedModules, putModuleOrigin, startPublication } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { PublicationsService } from './publications.service';
import { PublishedModulesService } from './published-modules.service';

@Controller()
export class PublishingController {
  constructor(
    private readonly publications: PublicationsService,
    private readonly modules: PublishedModulesService,
  ) {}

  @Endpoint(startPublication)
  start({ auth, params, query, body, ip }: Call<typeof startPublication>) {
    return this.publications.start(auth, { ...params, ...query }, body, ip);
  }

  @Endpoint(getPublication)
  get({ auth, params }: Call<typeof getPublication>) {
    return this.publications.get(auth, params.id);
  }

  @Endpoint(listPublishedModules)
  list({ auth, query }: Call<typeof listPublishedModules>) {
    return this.modules.list(auth, query);
  }

  @Endpoint(putModuleOrigin)
  putOrigin({ auth, params, body }: Call<typeof putModuleOrigin>) {
    return this.modules.setServed(auth, params, body.origin === 'published');
  }
}
