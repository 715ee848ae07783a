import { builtInControls } from '@forkless/catalog';
import type { PostureStatus } from '@forkless/contracts';
import { htmlPage } from '@forkless/model';
import type { HostedFramework } from '../../policy/instance-catalog';
import { postureOf } from '../posture-status';
import { clausesOf } from '../selection';
import type { Tally } from './tally';

const { element, list, table } = htmlPage;

const STATUS: Record<PostureStatus, string> = {
  fail: 'fail',
  unknown: 'unknown',
  waived: 'waived',
  pass: 'pass',
  no_resources: 'no evidence: no resource',
  no_control: 'no evidence: no control',
};
const COUNTS = ['At the end', 'Pass', 'Fail', 'Waived', 'Unknown', 'Failed earlier'];

function countCells(tally: Tally, ids: readonly string[]): string[] {
  const { status, counts } = postureOf(tally, ids);
  const earlier = ids.reduce((sum, id) => sum + (tally.controls.get(id)?.failedEarlier ?? 0), 0);
  const verdict = earlier > 0 && status !== 'fail' ? `${STATUS[status]}; failed earlier` : STATUS[status];
  return [verdict, ...[counts.pass, counts.fail, counts.waived, counts.unknown, earlier].map(String)];
}

export function* limitsSection(): Generator<string> {
  yield element('h2', 'What this does not prove');
  yield list([
    'It is about Terraform plans and states, not about the cloud. A plan may never have been applied, and a resource can change between two runs.',
    "The organization's own pipelines reported these verdicts, commits and times. Forkless never saw the plans, and did not verify them.",
    'It covers only the workspaces that uploaded. It says nothing of others, or of resources that were made without Terraform.',
    'It covers only what Terraform code decides. A clause that passes here may also ask for people, processes and account settings, so this is no finding of compliance.',
    'Where the Baseline declares that a setting is made elsewhere, such as a flow log in another configuration, the resource passes and nothing checked that.',
    'It is not signed. To be sure that it is unchanged, download it from Forkless yourself.',
  ]);
}

export function* clausesSection(tally: Tally, framework: HostedFramework): Generator<string> {
  yield element('h2', 'Clauses');
  yield element(
    'p',
    'A verdict is that of one control on one resource. It is unknown where a value cannot be known before the apply or only an incomplete plan had the resource, and waived where it did not pass and a waiver covered it. A clause takes its worst verdict, and is unknown too where a workspace did not judge one of its controls. "Failed earlier" counts those that failed during the period, but not at its end.',
  );
  const clauses = clausesOf(framework).map(({ clause, controls, unchecked }) => [
    clause,
    ...countCells(tally, controls),
    `${controls.length} of ${controls.length + unchecked}`,
  ]);
  const whole = ['The whole framework', ...countCells(tally, Object.keys(framework.controls)), ''];
  yield* table(['Clause', ...COUNTS, 'Mapped checks that Forkless makes'], [whole, ...clauses]);
}

export function* controlsSection(tally: Tally, framework: HostedFramework): Generator<string> {
  const { controls, twins, source } = framework;
  yield element('h2', 'Controls, and who mapped them');
  yield element('p', `The source of the mapping: ${source}`);
  yield element(
    'p',
    "Where the source maps a control for one resource type only, Forkless adds those for its sibling types. These mappings are Forkless's own and model-labelled, and are marked so.",
  );
  const rows = Object.keys(controls)
    .sort()
    .map((id) => [
      [id, builtInControls().get(id)?.title].filter(Boolean).join('\n'),
      controls[id]?.join(', ') ?? '',
      Object.hasOwn(twins, id) ? 'Forkless, model-labelled' : 'the source',
      ...countCells(tally, [id]),
    ]);
  yield* table(['Control', 'Clauses', 'Mapped by', ...COUNTS], rows);
}
