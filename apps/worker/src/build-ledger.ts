import { FINISHED_CHANNEL } from '@forkless/builds';
import type { Database } from '@forkless/db';
import type { BuildStage, Refusal, RefusalCode } from '@forkless/model';
import type { Findings } from './threads/steps';

const LEASE = `now() + interval '6 seconds'`;
const MAX_ATTEMPTS = 3;
/** The same inputs would fail the same way, so the failure answers for them until someone retries it. */
const LASTING: readonly RefusalCode[] = ['invalid_hcl', 'rule_failed', 'not_allowed', 'limit_exceeded'];
const LANE = `coalesce("organizationId"::text, 'public')`;
// `attempts` fences off a worker that was taken for dead and comes back.
const STILL_OURS = `id = $1 AND attempts = $2 AND status = 'running'`;

export interface Claim {
  readonly id: string;
  readonly attempts: number;
  /** The organization's id, or `public`. Lanes take turns. */
  readonly lane: string;
  readonly spec: string;
}

export interface Ending {
  readonly archive?: { readonly digest: string; readonly size: number };
  readonly refusal?: Refusal;
  readonly findings?: Findings;
}

/** A worker's writes to the builds table, which is the truth about what waits and what runs. */
export class BuildLedger {
  constructor(private readonly db: Database) {}

  /** The next build of the lane that has waited longest for its turn. `served` is in the order of last turns. */
  async claim(served: readonly string[], full: readonly string[]): Promise<Claim | undefined> {
    const { rows } = await this.db.pool.query<Claim>(
      `UPDATE "Build" SET status = 'running', stage = 'fetching', attempts = attempts + 1, "leaseUntil" = ${LEASE}
       WHERE id = (
         SELECT id FROM "Build" WHERE status = 'queued' AND ${LANE} <> ALL($2::text[])
         ORDER BY array_position($1::text[], ${LANE}) NULLS FIRST, purpose, id
         LIMIT 1 FOR UPDATE SKIP LOCKED)
       RETURNING id, attempts, spec, ${LANE} AS lane`,
      [served, full],
    );
    return rows[0];
  }

  async renew(claims: readonly Claim[]): Promise<void> {
    if (claims.length === 0) return;
    await this.db.pool.query(
      `UPDATE "Build" SET "leaseUntil" = ${LEASE} WHERE id = ANY($1) AND status = 'running'`,
      [claims.map(({ id }) => id)],
    );
  }

  async setStage({ id, attempts }: Claim, stage: BuildStage): Promise<void> {
    await this.db.pool.query(`UPDATE "Build" SET stage = $3 WHERE ${STILL_OURS}`, [id, attempts, stage]);
  }

  async finish(
    { id, attempts }: Claim,
    { archive, refusal, findings }: Ending,
    durationMs: number,
  ): Promise<void> {
    await this.db.pool.query(
      `WITH finished AS (
         UPDATE "Build" SET status = $3, stage = 'done', key = CASE WHEN $4 THEN key END, "leaseUntil" = NULL,
           "archiveDigest" = coalesce($5, "archiveDigest"), "archiveSize" = coalesce($6, "archiveSize"),
           "errorCode" = $7, "errorMessage" = $8, report = coalesce($9, report), outcomes = coalesce($10, outcomes),
           "filesChanged" = coalesce($11, "filesChanged"), "durationMs" = $12, "finishedAt" = now()
         WHERE ${STILL_OURS} RETURNING id)
       SELECT pg_notify('${FINISHED_CHANNEL}', id::text) FROM finished`,
      [
        id,
        attempts,
        refusal ? 'failed' : 'succeeded',
        !refusal || LASTING.includes(refusal.code),
        archive?.digest,
        archive?.size,
        refusal?.code,
        refusal?.message.replaceAll('\0', ''),
        findings?.report,
        findings && JSON.stringify(findings.outcomes),
        findings?.filesChanged,
        durationMs,
      ],
    );
  }

  /** For a worker that is told to stop: the attempt does not count. */
  async giveBack({ id, attempts }: Claim): Promise<void> {
    await this.db.pool.query(
      `UPDATE "Build" SET status = 'queued', stage = 'queued', attempts = attempts - 1 WHERE ${STILL_OURS}`,
      [id, attempts],
    );
  }

  /** Queues again what a dead worker held, and fails a build that keeps ending its workers. */
  async recover(): Promise<void> {
    const abandoned = `status = 'running' AND "leaseUntil" < now()`;
    await this.db.pool.query(`
      UPDATE "Build" SET status = 'queued', stage = 'queued' WHERE ${abandoned} AND attempts < ${MAX_ATTEMPTS};
      UPDATE "Build" SET status = 'failed', stage = 'done', key = NULL, "finishedAt" = now(), "errorCode" = 'internal',
        "errorMessage" = 'The worker stopped during this build ${MAX_ATTEMPTS} times. Try again, and tell the operator if this lasts.'
      WHERE ${abandoned}`);
  }

  async beat(workerId: string): Promise<void> {
    await this.db.pool.query(
      `INSERT INTO "WorkerHeartbeat" (id, "seenAt") VALUES ($1, now()) ON CONFLICT (id) DO UPDATE SET "seenAt" = now()`,
      [workerId],
    );
  }
}
