import type { Prisma, Workspace } from '@forkless/db';
import { countsByControl } from './counts';
import { findingsOf } from './findings';
import { assertFits } from './limits';
import { runsInOrder, verdictsOf } from './runs';
import { type Packed, unpack, type Verdicts, verdictsOn, worsened } from './verdicts';

type Place = Pick<Workspace, 'id' | 'organizationId' | 'name'>;

function worsenedWithinLimits(standing: Verdicts | undefined, run: Verdicts): Verdicts {
  const verdicts = worsened(standing, run);
  const subject = "With the workspace's incomplete runs, which take nothing away, this one is";
  assertFits(verdicts, subject, 'Upload a new, whole plan.');
  return verdicts;
}

/** What stands once a run is taken in that is no older than the workspace's latest whole one. */
export async function standingWith(
  tx: Prisma.TransactionClient,
  workspace: Place | null,
  run: { verdicts: Verdicts; checkedAt: Date; isWhole: boolean },
): Promise<Verdicts> {
  if (!workspace) return run.isWhole ? run.verdicts : worsenedWithinLimits(undefined, run.verdicts);
  const { id, organizationId } = workspace;
  if (!run.isWhole) {
    const where = { id, organizationId };
    const { verdicts } = await tx.workspace.findFirstOrThrow({ where, select: { verdicts: true } });
    return worsenedWithinLimits(await unpack(verdicts), run.verdicts);
  }
  // If it comes late, the runs after it are all incomplete.
  let standing = run.verdicts;
  const seen = new Set<string>();
  const newer = { organizationId, workspaceId: id, checkedAt: { gt: run.checkedAt } };
  for await (const later of runsInOrder(tx, newer)) {
    const verdicts = !seen.has(later.digest) && (await verdictsOf(tx, later));
    if (verdicts) standing = worsenedWithinLimits(standing, verdicts);
    seen.add(later.digest);
  }
  return standing;
}

export async function standingColumns(standing: Verdicts, packed: Packed) {
  const counts = countsByControl(standing);
  return {
    verdicts: await packed.bytes(),
    digest: packed.digest,
    resources: standing.resources.length,
    judged: standing.controls,
    failing: counts.flatMap(([id, { fail }]) => (fail > 0 ? id : [])),
    counts,
    findings: findingsOf(standing).map((finding) => ({ ...finding })),
  };
}

export async function replaceGroups(
  tx: Prisma.TransactionClient,
  { id, organizationId, name }: Place,
  { resources }: Verdicts,
): Promise<void> {
  const groups = new Map<string, { control: string; status: string; addresses: string[] }>();
  for (const resource of resources) {
    for (const [control, status] of verdictsOn(resource)) {
      const group = groups.get(`${control} ${status}`) ?? { control, status, addresses: [] };
      group.addresses.push(resource.address);
      groups.set(`${control} ${status}`, group);
    }
  }
  await tx.verdictGroup.deleteMany({ where: { organizationId, workspaceId: id } });
  await tx.$executeRaw`
    INSERT INTO "VerdictGroup" ("organizationId", "workspaceId", "workspaceName", control, status, addresses)
    SELECT ${organizationId}::uuid, ${id}::uuid, ${name}, control, status, addresses
    FROM json_to_recordset(${JSON.stringify([...groups.values()])}::json) AS g (control text, status text, addresses text[])`;
}
