import { placeOf } from '../catalog/control-text';
import { count } from '../terminal/text';
import { clientText } from '../verify/control-summary';
import type { Evidence } from './evidence';

/** Plain text throughout: each format escapes it in its own way. */
export interface Section {
  readonly title: string;
  readonly paragraphs: readonly string[];
  readonly table?: { readonly head: readonly string[]; readonly rows: readonly (readonly string[])[] };
}

const table = (title: string, head: string[], rows: string[][], whenEmpty = 'None.'): Section =>
  rows.length > 0 ? { title, paragraphs: [], table: { head, rows } } : { title, paragraphs: [whenEmpty] };

const PLACES_LISTED = 50;

/** A change to a whole file has the file as its address, and perhaps no line to point to. */
function places(changes: readonly { file: string; line: number; address: string; action: string }[]): string {
  const all = [
    ...new Set(
      changes.map(({ file, line, address, action }) =>
        address === file ? `${file}: ${action}` : `${file}:${line}`,
      ),
    ),
  ];
  const more = all.length - PLACES_LISTED;
  return [...all.slice(0, PLACES_LISTED), ...(more > 0 ? [`and ${more} more, which --json lists`] : [])].join(
    '\n',
  );
}

function statusOf({
  status,
  mode,
  in_use: inUse,
}: {
  status: string;
  mode?: string;
  in_use: boolean;
}): string {
  if (status === 'waived' || status === 'disabled') return status;
  const checked = mode !== 'warn' || status === 'already_satisfied' ? status : 'only warns';
  const text = status === 'declared' ? 'declared to exist elsewhere, not checked' : checked;
  return inUse ? text : `${text}, in a directory that is not called`;
}

const assignments = (params: object = {}): string =>
  Object.entries(params)
    .map(([name, value]) => `${name} = ${JSON.stringify(value)}`)
    .join('\n');

const UNDO = { reverts: 'changes it back', deletes: 'deletes it', replaces: 'replaces it' };

/** The first section heads the document. */
export function layOut(evidence: Evidence): Section[] {
  const { modules, rules, controls, frameworks, waivers } = evidence;
  return [
    summary(evidence),
    table(
      'Findings',
      ['Call', 'Finding', 'Detail'],
      modules.flatMap(({ call, findings }) => findings.map(({ code, message }) => [call, code, message])),
    ),
    table(
      'Modules',
      ['Call', 'Source', 'Version', 'Its code', 'Build', 'Notes'],
      modules.map(({ call, source, version, status, build, notes }) => [
        call,
        source,
        version ?? '',
        status === 'verified' ? 'signed and unedited' : status,
        build
          ? `for ${build.organization} on ${build.host}\nBaseline ${build.snapshot_id ?? 'none'}\nupstream ${build.commit ?? build.upstream_digest}\nmanifest ${build.manifest_sha256}`
          : 'no manifest',
        [
          ...new Set([
            ...notes,
            ...(build?.vendored.map((nested) => `Includes ${nested.module} ${nested.version}.`) ?? []),
            ...(build?.warnings.map(({ message }) => message) ?? []),
          ]),
        ].join('\n'),
      ]),
    ),
    table(
      'Rules',
      ['Call', 'Rule', 'Outcome', 'Asked for by', 'Parameters', 'Changes'],
      rules.map(({ call, rule, outcome, origin, ruleset, params, changes }) => [
        call,
        rule,
        outcome,
        ruleset ? `ruleset ${ruleset.name}` : origin,
        assignments(params),
        places(changes),
      ]),
    ),
    table(
      'Controls',
      ['Call', 'Control', 'Checks that', 'In the code', 'Where', 'Parameters', 'Needs'],
      controls.map((control) => [
        control.call,
        control.control_id,
        control.name,
        statusOf(control),
        places(control.changes),
        assignments(control.params),
        clientText(control.min_client),
      ]),
    ),
    table(
      'Fixes',
      ['Call', 'Control', 'Resource', 'Fix', 'Where', 'Switching it off'],
      controls.flatMap(({ call, control_id: id, fixes = [] }) =>
        fixes.map((fix) => [
          call,
          id,
          fix.address,
          `${fix.action}${fix.new_only ? ', for new resources only' : ''}`,
          placeOf(fix),
          UNDO[fix.undo],
        ]),
      ),
    ),
    ...frameworks.map(({ name, clauses }) =>
      table(
        `${name}: controls by clause`,
        ['Clause', 'Control', 'Call', 'In the code'],
        clauses.flatMap(({ clause, controls: mapped }) =>
          mapped.map((control) => [clause, control.control_id, control.call, statusOf(control)]),
        ),
        'No control of this framework applies to these modules.',
      ),
    ),
    table(
      'Waivers',
      ['Call', 'Left out', 'Reason', 'Ends', 'Waiver', 'Teams', 'Resources'],
      waivers.map(({ call, target, reason, expires_at: end, id, teams, where }) => [
        call,
        target,
        reason,
        end,
        id,
        teams?.join(', ') ?? 'all',
        where ? JSON.stringify(where) : 'all',
      ]),
    ),
    table(
      'What signed and unedited code proves',
      ['Statement', 'Your part'],
      evidence.proves.map((claim) => [claim.statement, claim.consumer_obligation]),
      'Nothing: no module here has a manifest.',
    ),
    {
      ...table(
        'What this does not prove',
        ['Statement', 'Your part'],
        evidence.does_not_prove.map((claim) => [claim.statement, claim.consumer_obligation]),
      ),
      paragraphs: [
        'This report is about module code on disk. It says nothing of resources outside these modules or of what is deployed, and no module makes anyone compliant. For verdicts on the resources themselves, run forkless check on a plan or a state.',
      ],
    },
  ];
}

function summary({
  configuration,
  generated_at: time,
  generator,
  modules,
  not_checked: notChecked,
}: Evidence): Section {
  const failed = modules.filter(({ findings }) => findings.length > 0).length;
  return {
    title: `Module evidence for ${configuration}`,
    paragraphs: [
      `Written at ${time} by Forkless ${generator.version}, from the modules that were installed then.`,
      'It is about their code only. A resource can break a control that is in its code: forkless check judges the resources of a plan or a state.',
      `${count(modules.length, 'module call')}, ${failed || 'none'} with findings.` +
        (failed > 0 ? ' The rules and controls listed for those may not be in the installed code.' : ''),
      ...(notChecked.length > 0 ? [`Not checked, for want of --registry: ${notChecked.join('; ')}.`] : []),
    ],
  };
}
