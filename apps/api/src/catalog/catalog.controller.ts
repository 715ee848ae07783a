import {
  getControl,
  getFramework,
  getRule,
  listControls,
  listFrameworks,
  listRules,
} from '@forkless/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { CatalogService } from './catalog.service';

@Controller()
export class CatalogController {
  constructor(private readonly catalog: CatalogService) {}

  @Endpoint(listRules)
  rules({ query }: Call<typeof listRules>) {
    return this.catalog.rules(query);
  }

  @Endpoint(getRule)
  rule({ params }: Call<typeof getRule>) {
    return this.catalog.rule(params.id);
  }

  @Endpoint(listControls)
  controls({ query }: Call<typeof listControls>) {
    return this.catalog.controls(query);
  }

  @Endpoint(getControl)
  control({ params }: Call<typeof getControl>) {
    return this.catalog.control(params.id);
  }

  @Endpoint(listFrameworks)
  frameworks({ query }: Call<typeof listFrameworks>) {
    return this.catalog.frameworks(query);
  }

  @Endpoint(getFramework)
  framework({ params }: Call<typeof getFramework>) {
    return this.catalog.framework(params.label);
  }
}
