import type { Build, Database, Prisma } from '@forkless/db';
import { MAX_PRIORITY } from '@forkless/jobs';
import { type BuildPurpose, buildPurposeSchema } from '@forkless/model';
import { ownGenerator } from './generator';

// BullMQ knows priorities, but not tenants. So each waiting build gets a turn: the number of the round in which it
// runs. A line has one build in each round, and a line that was empty joins the round in progress.

/** One tenant's waiting builds of one purpose. */
export type Line = Pick<Build, 'organizationId' | 'purpose'>;

/** Most urgent first. */
const PURPOSES = buildPurposeSchema.options;

export const isMoreUrgent = (a: BuildPurpose, b: BuildPurpose): boolean =>
  PURPOSES.indexOf(a) < PURPOSES.indexOf(b);

/** Earlier rounds first, and within a round the most urgent. Rounds count from 0 again whenever no build waits. */
const priorityOf = ({ turn, purpose }: Pick<Build, 'turn' | 'purpose'>): number =>
  Math.min(turn * PURPOSES.length + PURPOSES.indexOf(purpose), MAX_PRIORITY);

export const jobOf = (build: Pick<Build, 'id' | 'turn' | 'purpose'>) => ({
  data: { buildId: build.id },
  priority: priorityOf(build),
});

/** Whether the line's tenant has a more urgent build waiting. That one goes first, whatever its turn. */
export async function mustYield(db: Database, { organizationId, purpose }: Line): Promise<boolean> {
  const moreUrgent = PURPOSES.filter((other) => isMoreUrgent(other, purpose));
  if (moreUrgent.length === 0) return false;
  const where = {
    organizationId,
    status: 'queued',
    purpose: { in: moreUrgent },
    generator: ownGenerator(),
  } as const;
  return (await db.build.findFirst({ where, select: { id: true } })) !== null;
}

interface EndOfLine {
  readonly turn: number;
  /** How many builds are ahead in the line. */
  readonly waiting: number;
}

/** Runs a write that puts a build at the end of a line. The line is locked meanwhile, so no two get the same turn. */
export function joinLine<T>(
  db: Database,
  { organizationId, purpose }: Line,
  write: (tx: Prisma.TransactionClient, end: EndOfLine) => Promise<T>,
): Promise<T> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`line ${organizationId} ${purpose}`}, 0))`;
    const [end] = await tx.$queryRaw<[EndOfLine]>`
      SELECT greatest(max(turn) FILTER (WHERE ours) + 1, min(turn), 0) AS turn,
             count(*) FILTER (WHERE ours)::int AS waiting
      FROM (
        SELECT turn, "organizationId" IS NOT DISTINCT FROM ${organizationId}::uuid AND purpose::text = ${purpose} AS ours
        FROM "Build" WHERE status = 'queued' AND generator = ${ownGenerator()}
      ) AS queued`;
    return write(tx, end);
  });
}

/** Sends a build that matches `where` to the end of a line, with any other change. Undefined if none matches. */
export async function moveToEnd(
  db: Database,
  line: Line,
  where: Prisma.BuildWhereInput & { id: string },
  change: Prisma.BuildUpdateManyMutationInput = {},
): Promise<ReturnType<typeof jobOf> | undefined> {
  const [moved] = await joinLine(db, line, (tx, { turn }) =>
    tx.build.updateManyAndReturn({
      where,
      data: { ...change, purpose: line.purpose, turn },
      select: { id: true, turn: true, purpose: true },
    }),
  );
  return moved && jobOf(moved);
}
