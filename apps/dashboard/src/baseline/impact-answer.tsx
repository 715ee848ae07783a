import type { ImpactGroup, ImpactOutcomes, WorkspaceImpactReport } from '@forkless/contracts';
import { Anchor, List } from '@mantine/core';
import { formatNumber, plural } from '../ui/format';
import { Notice } from '../ui/notice';
import { Facts } from '../ui/page';
import { Hint } from '../ui/text';
import { answerOf, gapsOf } from './impact-words';

const COUNTED = [
  ['Would block', 'blocked', (outcomes) => outcomes.blocks_plan + outcomes.blocks_check],
  ['Would warn', 'warned', (outcomes) => outcomes.warns],
  ['Would be fixed', 'fixed', (outcomes) => outcomes.fixed],
  ['Unknown', 'unknown', (outcomes) => outcomes.unknown],
] as const satisfies [string, ImpactGroup, (outcomes: ImpactOutcomes) => number][];

interface ImpactAnswerProps {
  report: WorkspaceImpactReport;
  /** Shows which workspaces a count is of. */
  show?: (group: ImpactGroup) => void;
}

/** Who would fail under the draft, and what is not known. The Impact tab and Enforce's question both give it. */
export function ImpactAnswer({ report, show }: ImpactAnswerProps) {
  const { workspaces, draft, newly } = report;
  const opening = (group: ImpactGroup | undefined, text: string) =>
    show && group && workspaces[group] > 0 ? (
      <Anchor component="button" type="button" underline="always" onClick={() => show(group)}>
        {text}
      </Anchor>
    ) : (
      text
    );
  const gaps = gapsOf(report);
  const facts = COUNTED.map(
    ([name, group, count]) =>
      [
        name,
        <>
          {opening(group, plural(workspaces[group], 'workspace'))}
          {count(draft) > 0 && (
            <Hint>
              {plural(count(draft), 'verdict')}, {formatNumber(count(newly))} new
            </Hint>
          )}
        </>,
      ] as const,
  );
  return (
    <>
      <Notice {...answerOf(report)}>
        {workspaces.total === 0
          ? 'No workspace has uploaded its verdicts, so any plan may be blocked.'
          : 'This counts neither what rules and allowed modules stop, nor a workspace that has never uploaded.'}
        {gaps.length > 0 && ' There are other gaps:'}
        {gaps.length > 0 && (
          <List size="sm" mt={4} listStyleType="disc">
            {gaps.map(({ group, subject, words }) => (
              <List.Item key={words}>
                {opening(group, subject)} {words}.
              </List.Item>
            ))}
          </List>
        )}
      </Notice>
      {workspaces.total > 0 && <Facts facts={Object.fromEntries(facts)} />}
    </>
  );
}
