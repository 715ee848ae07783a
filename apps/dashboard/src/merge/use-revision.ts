import { useState } from 'react';
import { hasStatus } from '../api/client';

export const MERGE_FIRST = 'Nothing was saved. Merge the changes that someone else made, then save again.';
const DELETED =
  'Nothing was saved. Someone deleted this while you were editing; save again to bring it back.';

function unlessMissing(error: unknown): undefined {
  if (!hasStatus(error, 404)) throw error;
}

/** The saved version that an editor began from, and the `rival` that someone else has saved since. */
export function useRevision<Saved extends { etag: string }>(initial: Saved | undefined) {
  const [state, setState] = useState<{ base?: Saved; rival?: Saved; deleted?: boolean }>({ base: initial });
  const { base, rival, deleted } = state;
  const rebase = (saved: Saved) => setState({ base: saved });

  async function save(write: (ifMatch?: string) => Promise<Saved>, read: () => Promise<Saved>) {
    try {
      // Someone may have made it anew, and is then a rival like any other.
      const stillDeleted = deleted && !(await read().catch(unlessMissing));
      const saved = await write(stillDeleted ? undefined : base?.etag);
      rebase(saved);
      return saved;
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      const theirs = await read().catch(unlessMissing);
      setState({ base, rival: theirs, deleted: !theirs });
      throw new Error(theirs ? MERGE_FIRST : DELETED, { cause: error });
    }
  }

  return { base, rival, rebase, save };
}
