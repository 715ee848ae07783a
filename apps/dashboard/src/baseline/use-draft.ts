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
import { type Query, useQuery } from '../api/use-query';
import { useOrg } from '../session/org';
import { useUnsavedWarning } from '../ui/use-unsaved-warning';

export type Draft = ReturnType<typeof useDraft>;

/** The saved draft with the viewer's unsaved edits on it. Edits remember which state they began from. */
export function useDraft(baseline: BaselineState, reload: Query<BaselineState>['mutate']) {
  const { params } = useOrg();
  const [edits, setEdits] = useState<{ config: BaselineConfig; etag: string }>();
  const [settled] = useDebouncedValue(edits?.config, 200);
  const checked = useQuery(checkBaselineDraft, edits && settled ? { params, body: settled } : null, {
    keepPreviousData: true,
  });
  const config = edits?.config ?? baseline.draft;
  const check: DraftCheck = (edits && checked.data) ?? baseline;
  useUnsavedWarning(edits !== undefined);

  async function save(): Promise<BaselineState> {
    if (!edits) return baseline;
    try {
      const saved = await api(putBaselineDraft, { params, body: edits.config, ifMatch: edits.etag });
      await reload(saved, { revalidate: false });
      // What was typed while the request ran is kept.
      setEdits((latest) => (latest && latest !== edits ? { ...latest, etag: saved.etag } : undefined));
      return saved;
    } catch (error) {
      if (hasStatus(error, 412)) await reload();
      throw error;
    }
  }

  return {
    baseline,
    config,
    check,
    invalid: edits && checked.error,
    unsaved: edits !== undefined,
    overtaken: edits !== undefined && edits.etag !== baseline.etag,
    change: (changes: Partial<BaselineConfig>) =>
      setEdits({ config: { ...config, ...changes }, etag: edits?.etag ?? baseline.etag }),
    discard: () => setEdits(undefined),
    keepMine: () => setEdits({ config, etag: baseline.etag }),
    save,
  };
}
