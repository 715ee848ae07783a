import type { Unforked } from '@forkless/unfork';
import { warningLine } from '../catalog/outcomes-text';
import { colors, oneLine } from '../terminal/style';
import { columns, count, lines } from '../terminal/text';
import type { FoundUpstream } from './find-upstream';

export interface UnforkReport extends Pick<Unforked, 'unexpressed' | 'warnings'> {
  readonly ok: boolean;
  readonly rule: string;
  /** Null where no rule was written. */
  readonly out: string | null;
  readonly upstream: { readonly name: string; readonly found_by: FoundUpstream['found_by'] };
  readonly edits: readonly { readonly where: string; readonly count: number }[];
  readonly left_out: readonly string[];
  /** The rules with which Forkless had served the fork. */
  readonly served_rules: readonly string[];
  readonly built_in: Unforked['builtIn'];
  readonly source: string | null;
  readonly baseline_entry: string | null;
}

const FILES_NAMED = 8;

const HOW_FOUND: Record<FoundUpstream['found_by'], string> = {
  given: '.',
  nearest: ', the release that is nearest to it. If it began as another, name that with --from.',
  manifest: ', as its manifest says.',
  installation: ', which `init` installed there.',
  history: ', as its git history says.',
  tag: '. If that tag is your own, name the original with --from.',
};

const indented = (text: string): string => text.trimEnd().replace(/^/gm, '  ');

function leftOutLine({ left_out: paths }: UnforkReport): string | false {
  const more = paths.length > FILES_NAMED ? ` and ${paths.length - FILES_NAMED} more` : '';
  return (
    paths.length > 0 &&
    `Changes to these files are left out: ${oneLine(paths.slice(0, FILES_NAMED).join(', '))}${more}. --all-files takes in those that no module reads.`
  );
}

function builtInLine({
  rule,
  params,
  edits,
  other_changes: others,
}: UnforkReport['built_in'][number]): string {
  const given = Object.keys(params).length > 0 ? ` with ${JSON.stringify(params)}` : '';
  const beyond = others > 0 ? `, and ${count(others, 'change')} that the fork lacks` : ', and nothing else';
  return oneLine(
    `The built-in rule ${rule}${given} makes ${edits.length > 1 ? 'edits' : 'edit'} ${edits.join(', ')}${beyond}.`,
  );
}

export function unforkText(dir: string, report: UnforkReport): string {
  const { green, red } = colors();
  const { upstream, edits, unexpressed, out, served_rules: served } = report;
  const compared = oneLine(`Compared ${dir} with ${upstream.name}${HOW_FOUND[upstream.found_by]}`);
  if (unexpressed.length > 0) {
    return lines(
      compared,
      red(`No rule was written, since it would not give the fork:`),
      ...unexpressed.map(({ where, why }) => oneLine(`  ${where}: ${why}.`)),
      'Change these in the fork, or drop the changes to a file with --leave-out GLOB.',
    );
  }
  if (out === null)
    return lines(
      compared,
      'They mean the same, so no rule is needed and none was written.',
      leftOutLine(report),
    );
  const total = edits.reduce((sum, group) => sum + group.count, 0);
  return lines(
    compared,
    green(`Wrote ${out}, with ${count(total, 'edit')}. Applied to the upstream, it gives the fork.`),
    ...columns(edits.map((group) => [`  ${oneLine(group.where)}`, count(group.count, 'edit')])),
    leftOutLine(report),
    served.length > 0 && oneLine(`It also holds what these rules had changed: ${served.join(', ')}.`),
    ...report.built_in.map(builtInLine),
    ...report.warnings.map(({ message }) => warningLine(message.replace('Rule "fork"', 'The rule'))),
    '\nSave the rule with `forkless policy push`, or in the dashboard. Then call the module like this:\n',
    indented(report.source ?? ''),
    '\nOr give it to every caller, in the Baseline:\n',
    indented(report.baseline_entry ?? ''),
  );
}
