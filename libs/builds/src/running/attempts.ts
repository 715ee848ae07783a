import type { Build, Database } from '@forkless/db';
import type { BuildStage, Refusal, RefusalCode } from '@forkless/model';
import { FINISHED_CHANNEL } from '../build-state';
import type { Findings } from '../threads/steps';

/** The same inputs would fail the same way, so the failure answers for them until someone retries it. */
const LASTING: readonly RefusalCode[] = ['invalid_hcl', 'rule_failed', 'not_allowed', 'limit_exceeded'];

export interface Ending {
  readonly archive?: { readonly digest: string; readonly size: number };
  readonly refusal?: Refusal;
  readonly findings?: Findings;
}

/**
 * One worker's try at a build, and its writes to the build's record. A worker that was taken for dead may come back
 * after another has begun. So each write names its attempt, and is ignored when a later attempt has begun.
 */
export class Attempt {
  private constructor(
    private readonly db: Database,
    readonly buildId: string,
    /** From 1. */
    readonly number: number,
    /** A BuildSpec as JSON. */
    readonly spec: string,
  ) {}

  /** Undefined when the build has ended, or another attempt has begun, since it was read. */
  static async begin(
    db: Database,
    { id, attempts }: Pick<Build, 'id' | 'attempts'>,
  ): Promise<Attempt | undefined> {
    // Plain SQL, since a client is waiting. It need not wait for the disk: after a crash, the build simply starts again.
    const {
      rows: [build],
    } = await db.pool.query<{ spec: string }>(
      {
        name: 'begin-attempt',
        text: `UPDATE "Build" SET status = 'running', stage = 'fetching', attempts = attempts + 1, "leaseUntil" = NULL
       WHERE id = $1 AND attempts = $2 AND status IN ('queued', 'running')
       RETURNING spec, set_config('synchronous_commit', 'off', true)`,
      },
      [id, attempts],
    );
    return build && new Attempt(db, id, attempts + 1, build.spec);
  }

  async setStage(stage: BuildStage): Promise<void> {
    await this.db.build.updateMany({ where: this.stillOurs, data: { stage } });
  }

  /** For a worker that is told to stop: the attempt does not count. */
  async giveBack(): Promise<void> {
    await this.db.build.updateMany({
      where: this.stillOurs,
      data: { status: 'queued', stage: 'queued', attempts: this.number - 1 },
    });
  }

  /** In the same commit, it tells the APIs that wait for the build, and refuses the downloads that a failure leaves.
   * It does not wait for the disk: the commit of a download's record brings all earlier ones there. */
  async finish({ archive, refusal, findings }: Ending, durationMs: number | null = null): Promise<void> {
    await this.db.pool.query(
      {
        name: 'finish-attempt',
        text: `WITH finished AS (
         UPDATE "Build" SET status = $3, stage = 'done', key = CASE WHEN $4 THEN key END,
           "archiveDigest" = coalesce($5, "archiveDigest"), "archiveSize" = coalesce($6, "archiveSize"),
           "errorCode" = $7, "errorMessage" = $8, report = coalesce($9, report), outcomes = coalesce($10, outcomes),
           "filesChanged" = coalesce($11, "filesChanged"), "durationMs" = $12, "finishedAt" = now()
         WHERE id = $1 AND attempts = $2 AND status = 'running' RETURNING id
       ), refused AS (
         UPDATE "Download" SET outcome = 'refused', status = $13, reason = $8
         WHERE $13::int IS NOT NULL AND "buildId" = (SELECT id FROM finished) AND outcome = 'incomplete')
       SELECT pg_notify('${FINISHED_CHANNEL}', id::text), set_config('synchronous_commit', 'off', true) FROM finished`,
      },
      [
        this.buildId,
        this.number,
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
        refusal?.status,
      ],
    );
  }

  private get stillOurs() {
    return { id: this.buildId, attempts: this.number, status: 'running' } as const;
  }
}
