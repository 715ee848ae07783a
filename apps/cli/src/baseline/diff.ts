import { checkBaselineDraft, getBaseline } from '@forkless/contracts';
import { type ServerOptions, signedIn } from '../api/connection';
import type { Result } from '../program/result';
import { colorDiff } from '../terminal/diff';
import { lines } from '../terminal/text';
import { readBaselineFile } from './baseline-file';
import { draftDiff, describeChanges, describeFixEffects, describeProblems } from './describe';

export interface DiffOptions extends ServerOptions {
  readonly exitCode?: boolean;
}

export async function diff(file: string, options: DiffOptions): Promise<Result> {
  const { config, locate } = readBaselineFile(file);
  const { api, org } = await signedIn(options);
  const [{ draft, enforced }, check] = await Promise.all([
    api(getBaseline, { params: { org } }),
    api(checkBaselineDraft, { params: { org }, body: config }),
  ]);
  const unified = draftDiff(draft, file, config);
  const differs = unified !== '' || check.changes.length > 0;
  const live = enforced ? `Baseline #${enforced.number}` : 'no Baseline';

  return {
    json: { differs, draft_diff: unified, ...check },
    text: lines(
      unified ? colorDiff(unified) : `${file} and the draft are the same.`,
      check.changes.length > 0
        ? `Against what is Enforced (${live}), the file changes:`
        : `It changes nothing against what is Enforced (${live}).`,
      ...describeChanges(check.changes),
      ...describeFixEffects(check.fix_effects),
      ...describeProblems(check, locate),
    ),
    failed: check.problems.length > 0 || (differs && options.exitCode),
  };
}
