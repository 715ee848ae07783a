import type { BodyOf, getCheckPolicy, ResponseOf } from '@forkless/contracts';
import { Database } from '@forkless/db';
import type { Permission } from '@forkless/model';
import { enforcedLibrary, resolvePlanPolicy } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { readDraft, trialBaseline } from '../baselines/draft';
import { type Principal, ProblemError, TokenAuthenticator, whyDenied } from '../core';
import { PolicyStore } from './policy.store';
import type { PolicyView } from './read-policy';

type Question = BodyOf<typeof getCheckPolicy>;

/** One of these is enough. A token that only downloads learns no more than its downloads could show it. */
function scopesFor(question: Question, { library, baseline }: PolicyView): [Permission, ...Permission[]] {
  if (question.baseline === 'draft') return ['read'];
  const isUnserved = (id: string) => library.ownControls?.has(id) && !baseline?.config.controls.includes(id);
  return question.every_control || question.controls.some(isUnserved)
    ? ['checks:upload', 'read']
    : ['download', 'checks:upload', 'read'];
}

@Injectable()
export class CheckPolicyService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
    private readonly tokens: TokenAuthenticator,
  ) {}

  async get(auth: Principal<'organization'>, question: Question): Promise<ResponseOf<typeof getCheckPolicy>> {
    const view = await this.policies.current(auth.organization);
    const scopes = scopesFor(question, view);
    if (!scopes.some((scope) => auth.permissions.has(scope)))
      throw new ProblemError(403, whyDenied(auth, scopes[0]));

    const baseline =
      question.baseline === 'draft'
        ? trialBaseline(view.library, (await readDraft(this.db, auth.organization.id)).config)
        : view.baseline;
    const organization = { ...view, baseline };
    const { frameworks, controls, waivers } = resolvePlanPolicy({
      organization,
      frameworks: question.frameworks,
      choice: {
        controls: question.every_control
          ? [...enforcedLibrary(organization).controls.keys()]
          : question.controls,
        mode: question.mode,
        params: question.params,
      },
      teams: await this.tokens.teamsAt(auth, view.revision),
      now: new Date(),
    });
    return {
      organization: view.slug,
      snapshot: baseline?.number ?? null,
      frameworks,
      controls: controls.map(({ id, definition, mode, params, layers }) => ({
        id,
        definition,
        mode,
        params,
        layers,
      })),
      waivers: waivers.map(({ id, target, modules, where, expiresAt }) => ({
        id,
        target,
        modules,
        where: where && { ...where },
        expires_at: expiresAt.toISOString(),
      })),
    };
  }
}
