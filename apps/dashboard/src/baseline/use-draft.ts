import {
  type BaselineState,
  checkBaselineDraft,
  type DraftCheck,
  putBaselineDraft,
} from '@forkless/contracts';
import type { BaselineConfig } from '@forkless/model';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { api, hasStatus } from '../api/client';
import { fieldErrorsOf } from '../api/field-errors';
import { type Query, useQuery } from '../api/use-query';
import { same } from '../merge/merger';
import { MERGE_FIRST } from '../merge/use-revision';
import { useOrg } from '../session/org';
import { useUnsavedWarning } from '../ui/leaving';

export type Draft = ReturnType<typeof useDraft>;

/** The saved draft with the viewer's unsaved edits on it. Edits remember which draft they began from. */
export function useDraft(baseline: BaselineState, reload: Query<BaselineState>['mutate']) {
  const { params } = useOrg();
  const [edits, setEdits] = useState<{ config: BaselineConfig; base: BaselineConfig }>();
  const [settled] = useDebouncedValue(edits?.config, 200);
  const checked = useQuery(checkBaselineDraft, edits && settled ? { params, body: settled } : null, {
    keepPreviousData: true,
  });
  const config = edits?.config ?? baseline.draft;
  const check: DraftCheck = (edits && checked.data) ?? baseline;
  const invalid = edits && checked.error;
  useUnsavedWarning(edits !== undefined);

  async function saveOver(state: BaselineState): Promise<BaselineState> {
    if (!edits) return state;
    if (!same(edits.base, state.draft)) throw new Error(MERGE_FIRST);
    try {
      const saved = await api(putBaselineDraft, { params, body: edits.config, ifMatch: state.etag });
      await reload(saved, { revalidate: false });
      // What was typed while the request ran is kept.
      setEdits((latest) => (latest && latest !== edits ? { ...latest, base: saved.draft } : undefined));
      return saved;
    } catch (error) {
      // An Enforce or an edit of an own rule changes the ETag too, and leaves the draft as it was.
      const latest = hasStatus(error, 412) ? await reload() : undefined;
      if (!latest || latest.etag === state.etag) throw error;
      return saveOver(latest);
    }
  }

  return {
    baseline,
    config,
    check,
    invalid,
    errors: hasStatus(invalid, 400) ? fieldErrorsOf(invalid) : check.problems,
    unsaved: edits !== undefined,
    /** Set when someone else has saved the draft since the edits began. */
    overtaken: edits &&
      !same(edits.base, baseline.draft) && { base: edits.base, mine: config, theirs: baseline.draft },
    change: (changes: Partial<BaselineConfig>) =>
      setEdits({ config: { ...config, ...changes }, base: edits?.base ?? baseline.draft }),
    discard: () => setEdits(undefined),
    takeMerged: (merged: BaselineConfig) => setEdits({ config: merged, base: baseline.draft }),
    save: () => saveOver(baseline),
  };
}
