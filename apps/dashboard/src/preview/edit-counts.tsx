import type { PreviewOutcome } from '@forkless/contracts';
import { editsInWords } from '@forkless/model';
import { Fold } from '../ui/fold';
import { plural } from '../ui/format';
import { LongList } from '../ui/long-list';

/** What each edit of an own rule matched, with those that matched nothing first. */
export function EditCounts({ outcome }: { outcome: Pick<PreviewOutcome, 'outcome' | 'changes' | 'edits'> }) {
  const summary = editsInWords(outcome);
  if (!summary) return null;
  const edits = (outcome.edits ?? []).toSorted((a, b) => Math.sign(a.matches) - Math.sign(b.matches));
  return (
    <Fold label={summary}>
      <LongList items={edits}>
        {({ edit, matches, changes }) =>
          matches === 0
            ? `Edit ${edit} matched nothing`
            : `Edit ${edit} matched ${plural(matches, 'place')}, and made ${plural(changes, 'change')}`
        }
      </LongList>
    </Fold>
  );
}
