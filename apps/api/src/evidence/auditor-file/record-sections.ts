import type { Database, Waiver } from '@forkless/db';
import { htmlPage } from '@forkless/model';
import { type Period, timeText } from './period';
import type { Tally } from './tally';

const { element, list, table } = htmlPage;
const LISTED = 1000;

const unlisted = (count: number, where: string): string[] =>
  count > LISTED ? [`The first ${LISTED} of ${count} are listed. ${where} has all.`] : [];

function waiverCells(waiver: Waiver): string[] {
  const { target, modules, teams, condition, decidedAt, revokedAt, expiresAt } = waiver;
  const scope = [
    `modules: ${modules.join(', ')}`,
    ...(teams.length > 0 ? [`teams: ${teams.join(', ')}`] : []),
    ...(condition ? [`where: ${JSON.stringify(condition)}`] : []),
  ];
  const end = revokedAt && revokedAt < expiresAt ? `${timeText(revokedAt)}, revoked` : timeText(expiresAt);
  const people = `asked for by ${waiver.requestedBy}\napproved by ${waiver.decidedBy}`;
  return [target, scope.join('\n'), waiver.reason, people, decidedAt ? timeText(decidedAt) : '', end];
}

export async function* waiversSection(
  db: Database,
  organizationId: string,
  { since, until }: Period,
  controls: ReadonlySet<string>,
): AsyncGenerator<string> {
  const where = {
    organizationId,
    target: { in: [...controls] },
    decidedAt: { lte: until },
    expiresAt: { gt: since },
    OR: [{ status: 'approved' as const }, { status: 'revoked' as const, revokedAt: { gt: since } }],
  };
  const waivers = await db.waiver.findMany({ where, orderBy: { id: 'asc' }, take: LISTED });
  yield element('h2', 'Waivers in force during the period');
  if (waivers.length === 0) yield element('p', "No waiver of the framework's controls was in force.");
  else yield* table(['Control', 'For', 'Reason', 'Who', 'From', 'Until'], waivers.map(waiverCells));
  yield* unlisted(await db.waiver.count({ where }), 'The Waivers page').map((text) => element('p', text));
}

export async function* gapsSection(
  db: Database,
  organizationId: string,
  { since, keptSince, tally }: Period & { keptSince: Date; tally: Tally },
): AsyncGenerator<string> {
  const where = { organizationId, action: 'workspace.delete', createdAt: { gte: since } };
  const deleted = await db.auditEvent.findMany({ where, orderBy: { id: 'asc' }, take: LISTED });
  const counted = (count: number, what: string) => (count > 0 ? [`Workspaces ${what}: ${count}.`] : []);
  const gaps = [
    ...(since < keptSince
      ? [
          `The period reaches beyond the retention. Runs before ${timeText(keptSince)} are not kept, nor are workspaces that had no later one.`,
        ]
      : []),
    ...(tally.runs === 0 ? ['Nothing was uploaded in this period.'] : []),
    ...counted(tally.withoutUpload, 'with no upload in the period'),
    ...counted(tally.incomplete, 'whose last plan was incomplete'),
    ...counted(tally.withGaps, 'with a gap of any kind, which their own sections name'),
    ...deleted.map(
      ({ target, actorName, createdAt }) =>
        `${actorName} deleted the workspace "${target}" at ${timeText(createdAt)}, with all its runs.`,
    ),
    ...unlisted(await db.auditEvent.count({ where }), 'The audit log'),
  ];
  yield element('h2', 'Gaps');
  yield gaps.length > 0 ? list(gaps) : element('p', 'None is known in the workspaces that upload.');
}
