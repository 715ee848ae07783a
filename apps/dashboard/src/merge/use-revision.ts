import { useState } from 'react';
import { hasStatus } from '../api/client';

export const MERGE_FIRST = 'Nothing was saved. Merge the changes that someone else made, then save again.';

/** The saved version that an editor began from, and the `rival` that someone else has saved since. */
export function useRevision<Saved extends { etag: string }>(initial: Saved | undefined) {
  const [base, setBase] = useState(initial);
  const [rival, setRival] = useState<Saved>();
  const [deleted, setDeleted] = useState(false);

  async function explainClash(read: () => Promise<Saved>): Promise<string> {
    try {
      setRival(await read());
      return MERGE_FIRST;
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      setRival(undefined);
      setDeleted(true);
      return 'Nothing was saved. Someone deleted this while you were editing; save again to bring it back.';
    }
  }

  function rebase(saved: Saved): void {
    setBase(saved);
    setRival(undefined);
    setDeleted(false);
  }

  async function save(write: (ifMatch?: string) => Promise<Saved>, read: () => Promise<Saved>) {
    try {
      // If someone has made it anew since, the old tag is refused, and theirs becomes the rival.
      const gone = deleted && (await read().then(() => false, (error) => hasStatus(error, 404)));
      const saved = await write(gone ? undefined : base?.etag);
      rebase(saved);
      return saved;
    } catch (error) {
      throw hasStatus(error, 412) ? new Error(await explainClash(read), { cause: error }) : error;
    }
  }

  return { base, rival, rebase, save };
}
