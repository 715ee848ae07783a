import type { ImportedFork } from '@forkless/contracts';
import { Warnings } from '../preview/warnings';
import { paramLines } from '../rules/value-text';
import { Fold } from '../ui/fold';
import { plural } from '../ui/format';
import { Link } from '../ui/link';
import { LongList } from '../ui/long-list';
import { Notice } from '../ui/notice';
import { Columns, Section } from '../ui/page';
import { Hint, Mono, Prose } from '../ui/text';
import { editNumbers } from './edit-words';

function Compared({ result: { commit, upstream, found_by: foundBy } }: { result: ImportedFork }) {
  return (
    <>
      The fork at <Mono>{commit?.slice(0, 12)}</Mono> was compared with <Mono>{upstream}</Mono>
      {foundBy === 'nearest'
        ? ', the release that is nearest to it. If it began as another, import it with that version.'
        : '.'}
    </>
  );
}

function LeftOut({ paths }: { paths: readonly string[] }) {
  if (paths.length === 0) return null;
  return (
    <Fold label={`Changes to ${plural(paths.length, 'file')} are left out`} startsOpen>
      <LongList items={paths} atFirst={5}>
        {(path) => <Mono>{path}</Mono>}
      </LongList>
    </Fold>
  );
}

function BuiltIn({ rule, params, edits, other_changes: others }: ImportedFork['built_in'][number]) {
  return (
    <div>
      The built-in rule{' '}
      <Link href={`/rules/${rule}`} underline="always">
        {rule}
      </Link>{' '}
      makes {editNumbers(edits)}, and{' '}
      {others > 0 ? `${plural(others, 'change')} that the fork lacks` : 'nothing else'}.
      <Hint>{paramLines(params).join('; ')}</Hint>
    </div>
  );
}

/** Why an import that ended has no rule. */
export function NoRule({ result }: { result: ImportedFork }) {
  const { unexpressed } = result;
  return (
    <>
      {unexpressed.length > 0 ? (
        <Notice tone="bad" title="No rule would give this fork">
          <Compared result={result} /> Change these in the fork, or leave their files out.
          <LongList items={unexpressed}>
            {({ where, why }) => (
              <>
                <Mono>{where}</Mono>: <Prose text={why} />.
              </>
            )}
          </LongList>
        </Notice>
      ) : (
        <Notice tone="good" title="No rule is needed">
          <Compared result={result} /> They mean the same.
        </Notice>
      )}
      <LeftOut paths={result.left_out} />
    </>
  );
}

/** What an import put into its rule, and what it did not. */
export function ImportReport({ result }: { result: ImportedFork }) {
  const { edits, left_out: leftOut, built_in: builtIn, warnings } = result;
  const total = edits.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <Notice tone="info" title="This rule is not saved yet">
        <Compared result={result} /> Applied to that release, the rule as it was imported gives the fork.
      </Notice>
      <Warnings messages={warnings.map(({ message }) => message)} />
      <Columns>
        <Section title={plural(total, 'edit')}>
          <LongList items={edits}>
            {({ where, count }) => (
              <>
                <Mono>{where}</Mono>: {plural(count, 'edit')}
              </>
            )}
          </LongList>
        </Section>
        {leftOut.length + builtIn.length > 0 && (
          <Section title="Worth knowing">
            <LeftOut paths={leftOut} />
            <LongList items={builtIn}>{(match) => <BuiltIn {...match} />}</LongList>
          </Section>
        )}
      </Columns>
    </>
  );
}
