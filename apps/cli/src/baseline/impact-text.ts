import type {
  ImpactOutcomes,
  ImpactReportView,
  WorkspaceImpact,
  WorkspaceImpactReport,
} from '@forkless/contracts';
import { someOf } from '@forkless/model';
import { colors, oneLine } from '../terminal/style';
import { columns, count } from '../terminal/text';
import { describeFixEffects } from './describe';

type Report = Omit<WorkspaceImpactReport, 'next_cursor'>;

const LISTED = 50;
const HEADINGS: Record<keyof ImpactOutcomes, string> = {
  blocks_plan: 'Stops plan',
  blocks_check: 'Stops check',
  warns: 'Warns',
  fixed: 'Fixed',
  waived: 'Waived',
  unknown: 'Unknown',
};
const OUTCOMES = Object.keys(HEADINGS) as (keyof ImpactOutcomes)[];

const indented = (rows: readonly string[], total = rows.length): string[] =>
  [...rows.slice(0, LISTED), ...(total > LISTED ? [`and ${total - LISTED} more: see --json`] : [])].map(
    (row) => `  ${row}`,
  );

export function impactSummary({ workspaces, silent_callers: silent }: Report): string {
  if (workspaces.total === 0)
    return 'No workspace has uploaded with `forkless check --upload`, so it is not known whose plans would fail.';
  const doubts = [
    [workspaces.unknown, 'with unknown verdicts'],
    [workspaces.quiet, 'gone quiet'],
    [workspaces.incomplete, 'with an incomplete plan'],
    [workspaces.unjudged, 'with controls not judged'],
  ] as const;
  const open = [
    ...doubts.flatMap(([amount, what]) => (amount > 0 ? `${amount} ${what}` : [])),
    ...(silent.total > 0 ? [`${count(silent.total, 'token')} that never uploaded`] : []),
  ];
  const more = open.length > 0 ? ` There may be more: ${open.join(', ')}.` : '';
  return `${workspaces.newly_blocked} of ${count(workspaces.total, 'workspace')} would newly block.${more}`;
}

function rowOf({ name, draft, newly, controls }: WorkspaceImpact): string[] {
  const cell = (outcome: keyof ImpactOutcomes) =>
    newly[outcome] > 0 ? `${draft[outcome]} (${newly[outcome]} new)` : String(draft[outcome] || '-');
  const causes = controls.filter(({ newly }) => newly.blocks_plan + newly.blocks_check > 0);
  return [oneLine(name), ...OUTCOMES.map(cell), causes.length > 0 ? someOf(causes.map(({ id }) => id)) : ''];
}

function doubtsOf({ name, quiet, checked_at, incomplete, unjudged }: WorkspaceImpact): string[] {
  const doubts = [
    quiet && `no upload since ${checked_at.slice(0, 10)}`,
    incomplete.length > 0 && `its plan was incomplete (${incomplete.join(', ')})`,
    unjudged.length > 0 && `not judged on ${someOf(unjudged)}`,
  ].filter(Boolean);
  return doubts.length > 0 ? [oneLine(`${name}: ${doubts.join('; ')}`)] : [];
}

export function describeWorkspaces(report: Report): string[] {
  const { items, silent_callers: silent } = report;
  const affected = items.filter(({ draft }) => OUTCOMES.some((outcome) => draft[outcome] > 0));
  const [head, ...rows] = columns([
    ['Workspace', ...Object.values(HEADINGS), 'Newly blocked by'],
    ...affected.slice(0, LISTED).map(rowOf),
  ]);
  const doubts = items.flatMap(doubtsOf);
  const tokens = silent.items.map(({ token, modules }) =>
    oneLine(`${token.name}, of ${token.maker}: ${count(modules, 'module')}`),
  );
  const legend =
    'A served module\'s check stops `terraform plan`. Elsewhere only `forkless check` stops. "New" is against what is Enforced.';
  return [
    colors().bold(impactSummary(report)),
    ...(rows.length > 0 ? ['', `  ${head}`, ...indented(rows, affected.length), `  ${legend}`] : []),
    ...(doubts.length > 0 ? ['', 'Not fully known:', ...indented(doubts)] : []),
    ...(tokens.length > 0
      ? ['', 'Tokens that download modules, and never uploaded:', ...indented(tokens, silent.total)]
      : []),
  ];
}

export function describeBuilds(report: ImpactReportView | null): string[] {
  if (!report)
    return ['The modules in use have not been built under this draft. That takes a token with policy:write.'];
  const { items, total, truncated, fix_effects } = report;
  if (total === 0) return ['No module was downloaded lately, so there is none to build under the draft.'];
  const statuses = [...new Set(items.map(({ status }) => status))].sort();
  const amounts = statuses.map(
    (status) => `${items.filter((item) => item.status === status).length} ${status.replace('_', ' ')}`,
  );
  const notable = items
    .filter(({ status }) => status !== 'unchanged' && status !== 'changed')
    .map(({ module, version, status, message }) =>
      oneLine(`${module} ${version}: ${status.replace('_', ' ')}${message ? `: ${message}` : ''}`),
    );
  return [
    `${truncated ? 'The most used modules' : 'The modules in use'}, built under the draft: ${amounts.join(', ')}. A module that builds can still fail a plan.`,
    ...indented(notable),
    ...describeFixEffects(fix_effects),
  ];
}
