import type { CatalogControl } from '@forkless/contracts';
import type { ControlDetail } from '@forkless/model';
import { Group, Text } from '@mantine/core';
import { DiffViewer } from '../code/diff-viewer';
import { hunksOf } from '../code/unified-diff';
import { asCode, ControlNotes, ModeTag } from '../controls/control-notes';
import { NEW_ONLY } from '../controls/control-words';
import { Fold } from '../ui/fold';
import { Tag } from '../ui/status';
import { Hint, Prose } from '../ui/text';

export const VERDICTS = {
  dead_end: {
    name: 'Dead end',
    tone: 'bad',
    text: 'No input of this module satisfies it. It takes a remedy, a rule or a waiver.',
  },
  needs_input: { name: 'Needs an input', tone: 'warn', text: "The module's defaults violate it." },
  decided_at_plan: { name: 'Decided at plan', tone: 'plain', text: 'It depends on what the call passes.' },
  declared: {
    name: 'Declared elsewhere',
    tone: 'warn',
    text: 'Its companion is declared to exist outside the module. Nothing checks that it does.',
  },
  fixed: { name: 'Fixed', tone: 'good', text: '' },
  satisfied: { name: 'Satisfied by the defaults', tone: 'info', text: '' },
} as const;

/** A report of an earlier release has none of the details. */
export type Judged = Partial<ControlDetail> & { verdict: keyof typeof VERDICTS };

export function VerdictTags({ control: { verdict, mode } }: { control: Judged }) {
  const { name, tone } = VERDICTS[verdict];
  return (
    <Group gap={6} justify="flex-end">
      <Tag tone={tone}>{name}</Tag>
      {mode && <ModeTag mode={mode} />}
    </Group>
  );
}

/** A build reports only the remedies that were on. Of one that was off, the catalog tells what it would take. */
function offer({ params = {} }: Judged, { params: declared, cost }: CatalogControl) {
  const isNeeded = ([name, param]: [string, { default?: unknown }]) =>
    param.default === undefined && !Object.hasOwn(params, name);
  return {
    params,
    cost,
    missing_params: Object.entries(declared)
      .filter(isNeeded)
      .map(([name]) => name),
  };
}

export function VerdictDetails({ control, known }: { control: Judged; known: CatalogControl | undefined }) {
  const { verdict, inputs = [], fixes = [] } = control;
  const remedy = verdict !== 'satisfied' && verdict !== 'declared' && known?.remedy;
  const { text } = VERDICTS[verdict];
  const files = [...new Set(fixes.map(({ file }) => file))].map((path) => ({
    path,
    unified: [...new Set(fixes.flatMap(({ file, unified }) => (file === path ? hunksOf(unified) : [])))].join(
      '',
    ),
  }));
  return (
    <>
      {text && (
        <Text size="sm">
          {text} {inputs.length > 0 && <Prose text={`Module input: ${asCode(inputs)}.`} />}
        </Text>
      )}
      {remedy && (
        <Hint>
          {fixes.length > 0 ? 'The fix' : 'Its remedy'}: <Prose text={remedy} />
        </Hint>
      )}
      <ControlNotes
        control={remedy && fixes.length === 0 ? offer(control, known) : control}
        more={[fixes.some(({ new_only: newOnly }) => newOnly) && NEW_ONLY]}
      />
      {files.length > 0 && (
        <Fold label="What the fix writes">
          <DiffViewer files={files} />
        </Fold>
      )}
    </>
  );
}
