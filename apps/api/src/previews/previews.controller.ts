import { getOrgPreview, getPreview, previewRules, startOrgPreview, startPreview } from '@forkless/contracts';
import { MAX_RULES_PER_REQUEST, Refusal } from '@forkless/model';
import { idList } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { type Call, Endpoint, invalid, SETTINGS } from '../core';
import { PreviewAllowance } from '../modules/preview-allowance';
import { PreviewsService } from './previews.service';

/** Long enough that a module already fetched needs no polling. */
const BRIEF_WAIT_MS = 500;

const idsIn = (...lists: (string | string[] | undefined)[]): string[] =>
  idList(lists.flatMap((list) => list ?? []));

@Controller()
export class PreviewsController {
  constructor(
    private readonly previews: PreviewsService,
    private readonly allowance: PreviewAllowance,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint(previewRules)
  async wait({ auth, ip, params, query }: Call<typeof previewRules>) {
    await this.allowance.spend('previews', auth, ip);
    const rules = idsIn(query.rules, query.add_rules).map((rule) => ({ rule }));
    if (rules.length > MAX_RULES_PER_REQUEST)
      throw invalid('rules', `is past the limit of ${MAX_RULES_PER_REQUEST} rules`);
    const started = await this.previews.startPublic(
      {
        module: `${params.ns}/${params.name}/${params.provider}`,
        version: params.version,
        rules,
        framework: query.framework?.trim().toLowerCase() || undefined,
        disable: idsIn(query.disable),
      },
      this.settings.buildTimeoutSeconds * 1000,
    );
    const { result } = await this.previews.present(started);
    if (result) return result;
    const { code = 'timed_out', message = 'The preview is not ready yet. Ask again shortly.' } =
      started.build.error ?? {};
    throw new Refusal(code, message);
  }

  @Endpoint(startPreview)
  async start({ auth, ip, body }: Call<typeof startPreview>) {
    await this.allowance.spend('previews', auth, ip);
    return this.previews.present(await this.previews.startPublic(body, BRIEF_WAIT_MS));
  }

  @Endpoint(getPreview)
  async get({ auth, params }: Call<typeof getPreview>) {
    this.allowance.assertOpenTo(auth);
    return this.previews.present(await this.previews.find(null, params.id));
  }

  @Endpoint(startOrgPreview)
  async startForOrganization({ auth, ip, body }: Call<typeof startOrgPreview>) {
    await this.allowance.spend('previews', auth, ip);
    return this.previews.present(await this.previews.startFor(auth.organization, body, BRIEF_WAIT_MS));
  }

  @Endpoint(getOrgPreview)
  async getForOrganization({ auth, params }: Call<typeof getOrgPreview>) {
    return this.previews.present(await this.previews.find(auth.organization.id, params.id));
  }
}
