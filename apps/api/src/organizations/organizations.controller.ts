import { createOrg, getOrg, updateOrg } from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { OrganizationsService } from './organizations.service';

@Controller()
export class OrganizationsController {
  constructor(private readonly organizations: OrganizationsService) {}

  @Endpoint(createOrg)
  create({ auth, body }: Call<typeof createOrg>) {
    return this.organizations.create(auth, body);
  }

  @Endpoint(getOrg)
  get({ auth }: Call<typeof getOrg>) {
    return this.organizations.get(auth);
  }

  @Endpoint(updateOrg)
  update({ auth, body }: Call<typeof updateOrg>) {
    return this.organizations.update(auth, body);
  }
}
