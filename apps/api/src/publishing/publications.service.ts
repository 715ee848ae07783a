import { Analyses, type AnalysisState } from '@forkless/builds';
import type { Publication, QueryOf, startPublication } from '@forkless/contracts';
import { moduleId } from '@forkless/model';
import { checkPublishable } from '@forkless/module-store';
import { Injectable } from '@nestjs/common';
import { asId, notFound, type Principal, ProblemError, whyDenied } from '../core';
import { addressIn, type VersionPath } from '../modules/module-path';
import { PreviewAllowance } from '../modules/preview-allowance';
import { PolicyStore } from '../policy/policy.store';

type Auth = Principal<'organization'>;

const present = ({ id, done, state }: AnalysisState<'publication'>): Publication => ({
  id,
  status: !done ? 'running' : state.result ? 'done' : 'failed',
  ...state,
});

/** Checks what can be checked at once. A worker unpacks, judges and stores the package: an API has no room for that. */
@Injectable()
export class PublicationsService {
  constructor(
    private readonly policies: PolicyStore,
    private readonly analyses: Analyses,
    private readonly allowance: PreviewAllowance,
  ) {}

  async start(
    auth: Auth,
    request: VersionPath & QueryOf<typeof startPublication>,
    upload: AsyncIterable<Uint8Array>,
    ip: string,
  ): Promise<Publication> {
    const { shadow = false, dry_run: dryRun = false } = request;
    const address = addressIn(request);
    const version = checkPublishable(address, request.version);
    if (shadow && !auth.permissions.has('org:admin'))
      throw new ProblemError(
        403,
        `Only an admin can choose to shadow a module. ${whyDenied(auth, 'org:admin')}`,
      );
    await this.allowance.spend('previews', auth, ip);

    const { actor, organization, token } = auth;
    const by = { actor, organization, token: token && { id: token.id }, ip: auth.ip };
    const state = {
      module: moduleId(address),
      version,
      dry_run: dryRun,
      error: null,
      problems: [],
      left_out: [],
      result: null,
    };
    const input = { address, shadow, by };
    return present(
      await this.analyses.startWith(
        { organizationId: organization.id, kind: 'publication', input, state },
        upload,
      ),
    );
  }

  async get({ organization }: Auth, id: string): Promise<Publication> {
    const found = await this.analyses.find(organization.id, 'publication', asId(id, 'publication'));
    if (!found) throw notFound(`publication "${id}"`);
    if (found.done) this.policies.forget(organization);
    return present(found);
  }
}
