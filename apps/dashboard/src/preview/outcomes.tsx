import type { PreviewOutcome } from '@forkless/contracts';
import { Anchor, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { LineFocus } from '../code/diff-lines';
import { DiffViewer } from '../code/diff-viewer';
import type { FileDiff } from '../code/unified-diff';
import { plural } from '../ui/format';
import { Notice } from '../ui/notice';
import { Rows, Section } from '../ui/page';
import { Status } from '../ui/status';
import { Hint, Mono, Prose } from '../ui/text';
import { ChangeLinks } from './change-links';

type Outcome = Omit<PreviewOutcome, 'title' | 'caution'> & Partial<Pick<PreviewOutcome, 'title' | 'caution'>>;
type Outcomes = Record<string, Outcome>;
type OnFocus = (focus: LineFocus) => void;

const isVendored = ({ path }: FileDiff) => Number(path.startsWith('forkless_modules/'));

function Caution({ text, applies }: { text: string; applies: boolean }) {
  const prose = <Prose text={text} />;
  return applies ? <Notice tone="warn">{prose}</Notice> : <Hint>Caution: {prose}</Hint>;
}

function OutcomeRow({ id, outcome, onFocus }: { id: string; outcome: Outcome; onFocus: OnFocus }) {
  return (
    <Stack role="group" aria-label={`Outcome of ${id}`} gap={6}>
      <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
        <div>
          <Text size="sm" fw={500}>
            {outcome.title ?? <Mono>{id}</Mono>}
          </Text>
          {outcome.title && (
            <Hint>
              <Mono>{id}</Mono>
            </Hint>
          )}
        </div>
        <Status value={outcome.outcome} />
      </Group>
      {outcome.message && <Text size="sm">{outcome.message}</Text>}
      {outcome.caution && <Caution text={outcome.caution} applies={outcome.outcome === 'enforced'} />}
      {outcome.changes.length > 0 && <ChangeLinks changes={outcome.changes} onFocus={onFocus} />}
    </Stack>
  );
}

interface OutcomeListProps {
  title: string;
  outcomes: Outcomes;
  /** A framework brings a hundred controls, of which a module meets a few. */
  foldIdle?: boolean;
  onFocus: OnFocus;
}

function OutcomeList({ title, outcomes, foldIdle, onFocus }: OutcomeListProps) {
  const [unfolded, setUnfolded] = useState(!foldIdle);
  const all = Object.entries(outcomes);
  const shown = all.filter(([, { outcome }]) => unfolded || outcome !== 'not_applicable');
  if (all.length === 0) return null;
  return (
    <Section title={title}>
      <Rows>
        {shown.map(([id, outcome]) => (
          <OutcomeRow key={id} id={id} outcome={outcome} onFocus={onFocus} />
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
  return (
    <>
      <OutcomeList title="Rules" outcomes={rules} onFocus={setFocus} />
      <OutcomeList title="Controls" outcomes={controls} onFocus={setFocus} foldIdle />
      {warnings.length > 0 && (
        <Notice tone="warn" title={plural(warnings.length, 'warning')}>
          {warnings.map((warning, index) => (
            <Text key={index} size="sm" mt={4}>
              {warning}
            </Text>
          ))}
        </Notice>
      )}
      <Section title={files.length > 0 ? `${plural(files.length, 'file')} changed` : 'Diff'}>
        <DiffViewer files={files.toSorted((a, b) => isVendored(a) - isVendored(b))} focus={focus} />
      </Section>
    </>
  );
}
