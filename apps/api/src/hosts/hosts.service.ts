import type { HostInfo } from '@forkless/contracts';
import { loginService } from '@forkless/model';
import { isHostUsable, REGISTRY_LABEL } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { type Page, type PageQuery, type Principal, SETTINGS } from '../core';
import { hostnameOf } from '../policy/build-spec';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import { MIRROR_PREFIX } from '../protocol/protocol-request';

const KIND_ORDER: HostInfo['kind'][] = ['organization', 'registry', 'framework'];

@Injectable()
export class HostsService {
  constructor(
    private readonly policies: PolicyStore,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async list(auth: Principal<'organization'>, query: PageQuery): Promise<Page<HostInfo>> {
    const view = await this.policies.current(auth.organization);
    const { publicUrl } = this.settings;
    const host = (kind: HostInfo['kind'], label: string, name: string): HostInfo => ({
      label,
      kind,
      name,
      hostname: hostnameOf(this.settings, label),
      url: `${publicUrl}/_/${label}`,
      modules_url: `${publicUrl}/_/${label}/v1/modules/`,
      login_service: loginService(this.settings, hostnameOf(this.settings, label)),
      providers_url: publicUrl + MIRROR_PREFIX,
      usable: isHostUsable(view, kind),
    });
    const frameworks = [...view.library.frameworks.values()].filter(({ enabled }) => enabled);
    const hosts = [
      host('organization', view.slug, view.slug),
      host('registry', REGISTRY_LABEL, 'Registry'),
      ...frameworks.map(({ label, name }) => host('framework', label, name)),
    ];
    return pageByName(hosts, ({ kind, label }) => `${KIND_ORDER.indexOf(kind)}-${label}`, query);
  }
}
