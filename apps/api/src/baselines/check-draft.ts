import type { DraftCheck } from '@forkless/contracts';
import type { BaselineConfig } from '@forkless/model';
import {
  baselineWarnings,
  checkBaseline,
  diffBaselines,
  fixEffects,
  freezeDraft,
  type FrozenBaseline,
} from '@forkless/policy';
import type { PolicyView } from '../policy/read-policy';
import { teamWarnings } from '../teams/missing-teams';

export const summaries = (from: FrozenBaseline | null, to: FrozenBaseline | null): string[] =>
  diffBaselines(from, to).map(({ summary }) => summary);

export function checkDraft(view: PolicyView, config: BaselineConfig): DraftCheck {
  const { library, baseline } = view;
  const draft = freezeDraft(library, config);
  return {
    problems: checkBaseline(library, config),
    warnings: [...baselineWarnings(library, config), ...teamWarnings(view, config)],
    changes: diffBaselines(baseline, draft),
    fix_effects: fixEffects(library, baseline, draft),
  };
}
