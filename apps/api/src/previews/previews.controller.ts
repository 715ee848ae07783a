import { getOrgPreview, getPreview, previewRules, startOrgPreview, startPreview } from '@forkless/contracts';
import { idList } from '@forkless/policy';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../core';
import { paramsInQuery } from './params-in-query';
import { PreviewsService } from './previews.service';

const idsIn = (...lists: (string | string[] | undefined)[]): string[] =>
  idList(lists.flatMap((list) => list ?? []));

@Controller()
export class PreviewsController {
  constructor(private readonly previews: PreviewsService) {}

  @Endpoint(previewRules)
  wait({ auth, ip, params, query }: Call<typeof previewRules>) {
    const request = {
      module: `${params.ns}/${params.name}/${params.provider}`,
      version: params.version,
      rules: idsIn(query.rules, query.add_rules).map((rule) => ({ rule })),
      framework: query.framework?.trim().toLowerCase() || undefined,
      disable: idsIn(query.disable),
      controls: idsIn(query.controls),
      mode: query.mode,
      fix: query.fix,
      params: paramsInQuery(query.param),
    };
    return this.previews.waitForPublic(auth, request, ip);
  }

  @Endpoint(startPreview)
  start({ auth, ip, body }: Call<typeof startPreview>) {
    return this.previews.startPublic(auth, body, ip);
  }

  @Endpoint(getPreview)
  get({ auth, params }: Call<typeof getPreview>) {
    return this.previews.getPublic(auth, params.id);
  }

  @Endpoint(startOrgPreview)
  startForOrganization({ auth, ip, body }: Call<typeof startOrgPreview>) {
    return this.previews.startForOrganization(auth, body, ip);
  }

  @Endpoint(getOrgPreview)
  getForOrganization({ auth, params }: Call<typeof getOrgPreview>) {
    return this.previews.getForOrganization(auth, params.id);
  }
}
