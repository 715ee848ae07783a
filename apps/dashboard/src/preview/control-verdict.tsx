import type { ControlDetail } from '@forkless/model';
import { Group, Text } from '@mantine/core';
import { DiffViewer } from '../code/diff-viewer';
import { hunksOf } from '../code/unified-diff';
import { asCode, ControlNotes, ModeTag } from '../controls/control-notes';
import { NEW_ONLY } from '../controls/control-words';
import { Fold } from '../ui/fold';
import { Tag } from '../ui/status';
import { Prose } from '../ui/text';

export const VERDICTS = {
  dead_end: {
    name: 'Dead end',
    tone: 'bad',
    text: 'No input of this module satisfies it. It takes a remedy, a rule or a waiver.',
  },
  needs_input: { name: 'Needs an input', tone: 'warn', text: "The module's defaults violate it." },
  decided_at_plan: { name: 'Decided at plan', tone: 'plain', text: 'It depends on what the call passes.' },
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

export function VerdictDetails({ control }: { control: Judged }) {
  const { verdict, inputs = [], fixes = [] } = control;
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
      <ControlNotes control={control} more={[fixes.some(({ new_only: newOnly }) => newOnly) && NEW_ONLY]} />
      {files.length > 0 && (
        <Fold label="What the fix writes">
          <DiffViewer files={files} />
        </Fold>
      )}
    </>
  );
}
