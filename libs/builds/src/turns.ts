import type { Build, Database, Prisma } from '@forkless/db';
import { MAX_PRIORITY } from '@forkless/jobs';
import { type BuildPurpose, buildPurposeSchema } from '@forkless/model';
import { ownGenerator } from './generator';

// BullMQ knows priorities, but not tenants. So each waiting build gets a turn: the number of the round in which it
// runs. A line has one build in each round, and a line that was empty joins the round in progress.
// The database's `end_of_line` gives the turn, and locks the line meanwhile, so no two builds get the same.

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

/** Sends a build that matches `where` to the end of a line, with any other change. Undefined if none matches. */
export async function moveToEnd(
  db: Database,
  line: Line,
  where: Prisma.BuildWhereInput & { id: string },
  change: Prisma.BuildUpdateManyMutationInput = {},
): Promise<ReturnType<typeof jobOf> | undefined> {
  const [moved] = await db.$transaction(async (tx) => {
    const [{ turn }] = await tx.$queryRaw<[{ turn: number }]>`
      SELECT turn FROM end_of_line(${line.organizationId}::uuid, ${line.purpose}::"BuildPurpose", ${ownGenerator()})`;
    return tx.build.updateManyAndReturn({
      where,
      data: { ...change, purpose: line.purpose, turn },
      select: { id: true, turn: true, purpose: true },
    });
  });
  return moved && jobOf(moved);
}
