import type { BaselineState, DraftCheck } from '@forkless/contracts';
import { Database, type Prisma } from '@forkless/db';
import type { BaselineConfig } from '@forkless/model';
import {
  baselineWarnings,
  checkBaseline,
  diffBaselines,
  freezeDraft,
  type FrozenBaseline,
} from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { audit, type OrgAuth, ProblemError } from '../core';
import { ImpactService } from '../impact/impact.service';
import { assertUnchanged } from '../policy/if-match';
import { PolicyStore } from '../policy/policy.store';
import { asJson, frozenBaseline, type PolicyView, readPolicy, type Tenant } from '../policy/read-policy';
import { refuseProblems } from '../policy/refuse-problems';
import { baselineEtag, type Draft, readDraft } from './draft';
import { findSnapshot, presentSnapshot } from './snapshots';

/** Who changes the Baseline, and which edition of it they saw. */
interface Editor {
  readonly auth: OrgAuth;
  readonly ifMatch: string | undefined;
}

interface Edit {
  readonly tx: Prisma.TransactionClient;
  readonly view: PolicyView;
  readonly draft: Draft;
}

const summaries = (from: FrozenBaseline | null, to: FrozenBaseline | null): string[] =>
  diffBaselines(from, to).map(({ summary }) => summary);

export function checkDraft({ library, baseline }: PolicyView, config: BaselineConfig): DraftCheck {
  return {
    problems: checkBaseline(library, config),
    warnings: baselineWarnings(library, config),
    changes: diffBaselines(baseline, freezeDraft(library, config)),
  };
}

@Injectable()
export class BaselinesService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
    private readonly impact: ImpactService,
  ) {}

  read(tenant: Tenant): Promise<BaselineState> {
    return this.db.$transaction((tx) => stateOf(tx, tenant), { isolationLevel: 'RepeatableRead' });
  }

  saveDraft(editor: Editor, config: BaselineConfig): Promise<BaselineState> {
    return this.edit(editor, async ({ tx, view: { library }, draft }) => {
      const problems = checkBaseline(library, config);
      refuseProblems(problems.filter(({ kind }) => kind !== 'conflict' && kind !== 'missing_parameter'));
      const changes = summaries(freezeDraft(library, draft.config), freezeDraft(library, config));
      await audit(tx, editor.auth, 'baseline.save_draft', 'draft', { changes });
      return { draft: asJson(config), draftAuthor: editor.auth.actor.name, draftSavedAt: new Date() };
    });
  }

  async enforce(editor: Editor, note: string): Promise<BaselineState> {
    const state = await this.edit(editor, (edit) => {
      const { library } = edit.view;
      refuseProblems(checkBaseline(library, edit.draft.config));
      return addSnapshot(edit, editor.auth, freezeDraft(library, edit.draft.config), note);
    });
    this.impact.warm(editor.auth.organization);
    return state;
  }

  async rollBack(editor: Editor, number: number, note: string): Promise<BaselineState> {
    const state = await this.edit(editor, async (edit) => {
      const earlier = await findSnapshot(edit.tx, editor.auth.organization.id, number);
      return addSnapshot(edit, editor.auth, frozenBaseline(earlier), note);
    });
    this.impact.warm(editor.auth.organization);
    return state;
  }

  stop(editor: Editor, note: string): Promise<BaselineState> {
    return this.edit(editor, async ({ tx, view: { baseline } }) => {
      if (!baseline) throw new ProblemError(409, 'No Baseline is Enforced, so there is nothing to stop.');
      await audit(tx, editor.auth, 'baseline.stop', `snapshot ${baseline.number}`, { note });
      return { enforcedId: null };
    });
  }

  private edit(
    { auth: { organization }, ifMatch }: Editor,
    work: (edit: Edit) => Promise<Prisma.BaselineUncheckedUpdateInput>,
  ): Promise<BaselineState> {
    return this.policies.change(organization, async (tx, view) => {
      const draft = await readDraft(tx, organization.id);
      assertUnchanged(ifMatch, baselineEtag(draft.edition), 'the Baseline');
      const data = { ...(await work({ tx, view, draft })), edition: draft.edition + 1 };
      await tx.baseline.update({ where: { organizationId: organization.id }, data });
      return stateOf(tx, organization);
    });
  }
}

/** `source` is the draft, which has no number, or an earlier snapshot. */
async function addSnapshot({ tx, view }: Edit, auth: OrgAuth, source: FrozenBaseline, note: string) {
  const organizationId = auth.organization.id;
  const { _max: last } = await tx.snapshot.aggregate({ where: { organizationId }, _max: { number: true } });
  const { id, number } = await tx.snapshot.create({
    data: {
      organizationId,
      number: (last.number ?? 0) + 1,
      config: asJson(source.config),
      frozen: asJson(source.frozen),
      author: auth.actor.name,
      note,
      restoredFrom: source.number,
    },
  });
  await audit(
    tx,
    auth,
    source.number === null ? 'baseline.enforce' : 'baseline.roll_back',
    `snapshot ${number}`,
    {
      note,
      restored_from: source.number,
      changes: summaries(view.baseline, source),
    },
  );
  return { enforcedId: id };
}

async function stateOf(tx: Prisma.TransactionClient, tenant: Tenant): Promise<BaselineState> {
  const view = await readPolicy(tx, tenant);
  const { config, edition, draftAuthor, draftSavedAt } = await readDraft(tx, tenant.id);
  const enforced = view.baseline?.number ? await findSnapshot(tx, tenant.id, view.baseline.number) : null;
  return {
    etag: baselineEtag(edition),
    draft: config,
    draft_author: draftAuthor,
    draft_saved_at: draftSavedAt?.toISOString() ?? null,
    enforced: enforced && presentSnapshot(enforced, enforced.id),
    ...checkDraft(view, config),
  };
}
