import { isDeepStrictEqual } from 'node:util';
import type { WorkspaceImpact } from '@forkless/contracts';
import type { Workspace } from '@forkless/db';
import type { Finding } from '@forkless/evidence';
import { enforcedLibrary, type OrganizationPolicy, selectsTeam } from '@forkless/policy';
import { quietBefore } from '../evidence/days';
import { BaselineTerms } from './baseline-terms';
import { blocking, compare, type Comparison, sumOfComparisons } from './outcomes';

export const JUDGED_COLUMNS = {
  id: true,
  name: true,
  commit: true,
  checkedAt: true,
  teams: true,
  incomplete: true,
  judged: true,
  findings: true,
} as const;
type Row = Pick<Workspace, keyof typeof JUDGED_COLUMNS>;

interface Question {
  readonly today: OrganizationPolicy;
  readonly draft: OrganizationPolicy;
  readonly enforcedAt: Date | undefined;
  /** When each of the organization's own controls was last saved. */
  readonly savedAt: ReadonlyMap<string, Date>;
  readonly now: Date;
}

interface Sides {
  readonly today: BaselineTerms;
  readonly draft: BaselineTerms;
  /** The draft's controls of which an upload's pass says nothing, since it went by what is Enforced. */
  readonly changed: ReadonlySet<string>;
}

/** Holds workspaces' findings to the draft and to the Enforced Baseline. */
export class WorkspaceJudge {
  private readonly byTeams = new Map<string, Sides>();

  constructor(private readonly question: Question) {}

  judge(row: Row): WorkspaceImpact {
    const { id, name, commit, checkedAt, teams, incomplete } = row;
    const { enforcedAt, savedAt, now } = this.question;
    const { today, draft, changed } = this.sidesFor(teams);
    const byControl = new Map<string, Comparison[]>();
    for (const finding of row.findings as unknown as Finding[]) {
      const terms = { draft: draft.for(finding), today: today.for(finding) };
      if (!terms.draft && !terms.today) continue;
      const comparison = compare(finding, terms, enforcedAt !== undefined && checkedAt > enforcedAt);
      byControl.set(finding.control, [...(byControl.get(finding.control) ?? []), comparison]);
    }
    const controls = [...byControl.keys()]
      .sort()
      .map((id) => ({ id, ...sumOfComparisons(byControl.get(id) ?? []) }))
      .sort((a, b) => blocking(b.newly) - blocking(a.newly) || blocking(b.draft) - blocking(a.draft));
    const sum = sumOfComparisons(controls);
    const judged = new Set(row.judged as string[]);
    return {
      id,
      name,
      commit,
      checked_at: checkedAt.toISOString(),
      teams,
      quiet: checkedAt < quietBefore(now),
      incomplete,
      unjudged: [...draft.controls.keys()].filter(
        (id) => !judged.has(id) || changed.has(id) || (savedAt.get(id) ?? checkedAt) > checkedAt,
      ),
      newly_blocked: blocking(sum.newly) > 0,
      ...sum,
      controls,
    };
  }

  /** Teams that no policy selects are alike. */
  private sidesFor(all: readonly string[]): Sides {
    const { question } = this;
    const teams = all.filter(
      (team) => selectsTeam(question.today, team) || selectsTeam(question.draft, team),
    );
    const known = this.byTeams.get(teams.join());
    if (known) return known;
    const today = new BaselineTerms(question.today, teams, question.now);
    const draft = new BaselineTerms(question.draft, teams, question.now);
    const [before, after] = [enforcedLibrary(question.today), enforcedLibrary(question.draft)];
    const changed = [...draft.controls.keys()].filter((id) => {
      const kept = draft.declaredIn(id);
      const isWithdrawn = !kept.includes('*') && today.declaredIn(id).some((glob) => !kept.includes(glob));
      return isWithdrawn || !isDeepStrictEqual(before.controls.get(id), after.controls.get(id));
    });
    const sides = { today, draft, changed: new Set(changed) };
    this.byTeams.set(teams.join(), sides);
    return sides;
  }
}
