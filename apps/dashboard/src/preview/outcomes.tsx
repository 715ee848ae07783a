import type { PreviewControl, PreviewOutcome } from '@forkless/contracts';
import { Anchor, Box, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import type { LineFocus } from '../code/diff-lines';
import { DiffViewer } from '../code/diff-viewer';
import type { FileDiff } from '../code/unified-diff';
import { plural } from '../ui/format';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Rows, Section } from '../ui/page';
import { Status } from '../ui/status';
import { Hint, Mono, Prose } from '../ui/text';
import { ChangeLinks } from './change-links';
import { VerdictDetails, VERDICTS, VerdictTags } from './control-verdict';
import { EditCounts } from './edit-counts';
import { byInterest, byUrgency } from './outcome-order';
import { type Described, useDescribed } from './use-described';
import { Warnings } from './warnings';

type Outcome = Omit<PreviewOutcome, 'title' | 'caution'> & Partial<PreviewControl>;
type Outcomes = Record<string, Outcome>;
type OnFocus = (focus: LineFocus) => void;

function Caution({ text, applies }: { text: string; applies: boolean }) {
  const prose = <Prose text={text} />;
  return applies ? <Notice tone="warn">{prose}</Notice> : <Hint>Caution: {prose}</Hint>;
}

interface OutcomeRowProps {
  id: string;
  outcome: Outcome;
  described: Described | undefined;
  onFocus: OnFocus;
}

function OutcomeRow({ id, outcome, described, onFocus }: OutcomeRowProps) {
  const title = outcome.title ?? described?.title ?? id;
  const { verdict } = outcome;
  const judged = verdict && { ...outcome, verdict };
  return (
    <Stack role="group" aria-label={`Outcome of ${id}`} gap={6}>
      <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
        <Box fz="sm" fw={500}>
          {described ? (
            <Link href={described.href} c="inherit">
              {title}
            </Link>
          ) : (
            title
          )}
          <Hint>
            <Mono>{id}</Mono>
          </Hint>
        </Box>
        {judged ? <VerdictTags control={judged} /> : <Status value={outcome.outcome} />}
      </Group>
      {judged && <VerdictDetails control={judged} known={described?.control} />}
      {outcome.message && <Text size="sm">{outcome.message}</Text>}
      {outcome.caution && <Caution text={outcome.caution} applies={outcome.outcome === 'enforced'} />}
      {outcome.defined_by === 'organization' && <EditCounts outcome={outcome} />}
      {outcome.changes.length > 0 && <ChangeLinks changes={outcome.changes} onFocus={onFocus} />}
    </Stack>
  );
}

function tally(outcomes: readonly Outcome[]): string {
  const counts = Object.entries(VERDICTS).flatMap(([verdict, { name }]) => {
    const { length } = outcomes.filter((outcome) => outcome.verdict === verdict);
    return length > 0 ? `${name}: ${length}` : [];
  });
  return counts.join(' · ');
}

interface OutcomeListProps {
  title: string;
  outcomes: Outcomes;
  /** A framework brings a hundred controls, of which a module meets a few. */
  foldIdle?: boolean;
  describe: (id: string) => Described | undefined;
  actions?: ReactNode;
  onFocus: OnFocus;
}

function OutcomeList({ title, outcomes, foldIdle, describe, actions, onFocus }: OutcomeListProps) {
  const [unfolded, setUnfolded] = useState(!foldIdle);
  const all = byUrgency(outcomes);
  const shown = all.filter(([, { outcome }]) => unfolded || outcome !== 'not_applicable');
  if (all.length === 0) return null;
  return (
    <Section title={title} description={tally(Object.values(outcomes))} actions={actions}>
      <Rows>
        {shown.map(([id, outcome]) => (
          <OutcomeRow key={id} id={id} outcome={outcome} described={describe(id)} onFocus={onFocus} />
        ))}
        {shown.length < all.length && (
          <div>
            <Anchor component="button" type="button" fz="sm" c="dimmed" onClick={() => setUnfolded(true)}>
              Show {all.length - shown.length} that match nothing in this module
            </Anchor>
          </div>
        )}
      </Rows>
    </Section>
  );
}

interface OutcomesAndDiffProps {
  rules: Outcomes;
  controls: Outcomes;
  files: readonly FileDiff[];
  warnings: readonly string[];
}

/** What each rule and control did, linked to its lines in the diff below. */
export function OutcomesAndDiff({ rules, controls, files, warnings }: OutcomesAndDiffProps) {
  const [focus, setFocus] = useState<LineFocus>();
  const { rule, control } = useDescribed();
  const ordered = useMemo(
    () => byInterest(files, [rules, controls].flatMap(Object.values<Outcome>)),
    [files, rules, controls],
  );
  const [first] = ordered;
  const skip = first && (
    <Anchor component="button" type="button" fz="sm" onClick={() => setFocus({ file: first.path, line: 0 })}>
      Skip to the diff
    </Anchor>
  );
  return (
    <>
      <OutcomeList title="Rules" outcomes={rules} describe={rule} onFocus={setFocus} />
      <OutcomeList
        title="Controls"
        outcomes={controls}
        describe={control}
        actions={skip}
        onFocus={setFocus}
        foldIdle
      />
      <Warnings messages={warnings} />
      <Section title={files.length > 0 ? `${plural(files.length, 'file')} changed` : 'Diff'}>
        <DiffViewer files={ordered} focus={focus} />
      </Section>
    </>
  );
}
