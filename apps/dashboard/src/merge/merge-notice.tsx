import { Button, Group, Radio, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { ChangedLines } from '../code/changed-lines';
import { lineChanges } from '../code/line-changes';
import { Notice } from '../ui/notice';
import { type Choices, type Difference, type Merge, runMerge, type Side, type Versions } from './merger';

const SIDES: Record<Side, string> = { mine: 'Keep mine', theirs: 'Take theirs' };

interface ClashProps {
  clash: Difference;
  choice: Side | undefined;
  choose: (side: Side) => void;
}

function Clash({ clash, choice, choose }: ClashProps) {
  return (
    <Radio.Group label={clash.subject} value={choice ?? null} onChange={(side) => choose(side as Side)}>
      <SimpleGrid type="container" cols={{ base: 1, '36rem': 2 }} spacing="xs">
        {(['mine', 'theirs'] as const).map((side) => (
          <Stack key={side} gap={6}>
            <Radio value={side} label={SIDES[side]} />
            <ChangedLines lines={lineChanges(clash.base, clash[side])} />
          </Stack>
        ))}
      </SimpleGrid>
    </Radio.Group>
  );
}

interface MergeNoticeProps<Content> {
  /** What is being edited, as a sentence begins. */
  what: string;
  author: string | null;
  versions: Versions<Content>;
  merge: Merge<Content>;
  onMerge: (content: Content) => void;
}

/** Shows what someone else saved meanwhile, and asks about what clashes. Key it by their version: a choice is about that one. */
export function MergeNotice<Content>({ what, author, versions, merge, onMerge }: MergeNoticeProps<Content>) {
  const [choices, setChoices] = useState<Choices>({});
  const { content, taken, clashes } = runMerge(merge, versions, choices);
  return (
    <Notice tone="warn" title={`${what} changed while you were editing`}>
      <Stack gap="sm">
        <div>It was last saved by {author}. Merge their changes with yours, then save.</div>
        {taken.length > 0 && <strong>Their changes, which the merge keeps</strong>}
        {taken.map(({ subject, base, theirs }) => (
          <div key={subject}>
            <Text size="sm" fw={500} mb={4}>
              {subject}
            </Text>
            <ChangedLines lines={lineChanges(base, theirs)} />
          </div>
        ))}
        {clashes.length > 0 && <strong>You both changed these</strong>}
        {clashes.map((clash) => (
          <Clash
            key={clash.subject}
            clash={clash}
            choice={choices[clash.subject]}
            choose={(side) => setChoices({ ...choices, [clash.subject]: side })}
          />
        ))}
        <Group>
          <Button
            size="xs"
            disabled={clashes.some(({ subject }) => !choices[subject])}
            onClick={() => onMerge(content)}
          >
            Merge
          </Button>
        </Group>
      </Stack>
    </Notice>
  );
}
