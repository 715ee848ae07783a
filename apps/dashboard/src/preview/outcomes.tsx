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

type Outcome = Omit<PreviewOutcome, 'title' | 'caution'> & Partial<Pick<PreviewOutcome, 'title' | 'caution'>>;
type Outcomes = Record<string, Outcome>;
type OnFocus = (focus: LineFocus) => void;

const FIRST_CHANGES = 3;

function Changes({ changes, onFocus }: { changes: Outcome['changes']; onFocus: OnFocus }) {
  const [all, setAll] = useState(false);
  const shown = all ? changes : changes.slice(0, FIRST_CHANGES);
  return (
    <div>
      {shown.map(({ file, line, address, action }, index) => (
        <Hint key={index}>
          <Anchor
            component="button"
            type="button"
            ta="left"
            py={3}
            title={action}
            onClick={() => onFocus({ file, line })}
          >
            {file}:{line}
          </Anchor>{' '}
          {address}
        </Hint>
      ))}
      {shown.length < changes.length && (
        <Anchor component="button" type="button" fz="xs" c="dimmed" py={3} onClick={() => setAll(true)}>
          Show all {changes.length} changes
        </Anchor>
      )}
    </div>
  );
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
      {outcome.caution && (
        <Notice tone="warn">
          <Prose text={outcome.caution} />
        </Notice>
      )}
      {outcome.changes.length > 0 && <Changes changes={outcome.changes} onFocus={onFocus} />}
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
        <DiffViewer files={files} focus={focus} />
      </Section>
    </>
  );
}
