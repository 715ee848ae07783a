import { randomUUID } from 'node:crypto';
import { Database, type Download } from '@forkless/db';
import { Injectable } from '@nestjs/common';

/** What is the same for everyone in an organization who asks the same. */
export type DownloadFacts = Omit<Download, 'id' | 'createdAt' | 'tokenId' | 'client' | 'ip'> & {
  /** The policy revision that the answer was worked out under. */
  readonly revision: number;
};

export type Downloader = Pick<Download, 'tokenId' | 'client' | 'ip'>;

interface Waiting {
  readonly row: Downloader & { readonly id: string; readonly facts: DownloadFacts };
  readonly resolve: (id: string | undefined) => void;
  readonly reject: (error: unknown) => void;
}

const LARGEST_GROUP = 500;
const LONGEST_TEXT = 2000;

// Gives back the records that it left out, since policy has moved on from what they were answered under.
const INSERT_GROUP = {
  name: 'record-downloads',
  text: `
    WITH facts AS (
      SELECT f.*, f.revision = COALESCE(
        (SELECT revision FROM "Baseline" b WHERE b."organizationId" = f."organizationId"), 0) AS current
      FROM json_to_recordset($1) AS f (n int, revision int, "organizationId" uuid, host text, form text,
        module text, version text, request text, "snapshotId" uuid, "snapshotNumber" int, "buildId" uuid,
        outcome "DownloadOutcome", status int, reason text)
    ), recorded AS (
      INSERT INTO "Download" (id, "tokenId", client, ip, "organizationId", host, form, module, version, request,
        "snapshotId", "snapshotNumber", "buildId", outcome, status, reason)
      SELECT id, "tokenId", client, ip, "organizationId", host, form, module, version, request,
        "snapshotId", "snapshotNumber", "buildId", outcome, status, reason
      FROM json_to_recordset($2) AS d (n int, id uuid, "tokenId" uuid, client text, ip text)
      JOIN facts USING (n) WHERE current
    )
    SELECT n FROM facts WHERE NOT current`,
};

/** One record that Postgres refused would fail its whole group. */
const storable = (_key: string, value: unknown): unknown =>
  typeof value === 'string' ? value.slice(0, LONGEST_TEXT).replace(/[\0\p{Surrogate}]/gu, '?') : value;

/** Writes download records in groups: all that arrive during one commit share the next. */
@Injectable()
export class DownloadLog {
  private readonly waiting: Waiting[] = [];
  private writing = false;
  private lastMs = 0;
  private sequence = 0;

  constructor(private readonly db: Database) {}

  /** The record's id once it is committed, or undefined when policy has changed and nothing was recorded. */
  record(facts: DownloadFacts, { tokenId, client, ip }: Downloader): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ row: { id: this.nextId(), facts, tokenId, client, ip }, resolve, reject });
      if (this.writing) return;
      this.writing = true;
      setImmediate(() => void this.drain());
    });
  }

  /** For a download that was let through while its build was still running. */
  async markRefused(id: string, status: number, reason: string): Promise<void> {
    await this.db.download.updateMany({ where: { id }, data: { outcome: 'refused', status, reason } });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const group = this.waiting.splice(0, LARGEST_GROUP);
      try {
        const stale = await this.insert(group);
        for (const { row, resolve } of group) resolve(stale.has(row.facts) ? undefined : row.id);
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    this.writing = false;
  }

  private async insert(group: readonly Waiting[]): Promise<Set<DownloadFacts | undefined>> {
    const distinct = [...new Set(group.map(({ row }) => row.facts))];
    const facts = distinct.map((item, n) => ({ ...item, n }));
    const rows = group.map(({ row: { id, tokenId, client, ip, facts } }) => ({
      n: distinct.indexOf(facts),
      id,
      tokenId,
      client,
      ip,
    }));
    const values = [JSON.stringify(facts, storable), JSON.stringify(rows)];
    const stale = await this.db.pool.query<{ n: number }>(INSERT_GROUP, values);
    return new Set(stale.rows.map(({ n }) => distinct[n]));
  }

  /** A UUIDv7 with a counter, so that records sort in the order of their answers. */
  private nextId(): string {
    const now = Date.now();
    this.sequence = now === this.lastMs ? (this.sequence + 1) % 0x1000 : 0;
    this.lastMs = now;
    const time = now.toString(16).padStart(12, '0');
    const counter = this.sequence.toString(16).padStart(3, '0');
    return `${time.slice(0, 8)}-${time.slice(8)}-7${counter}${randomUUID().slice(18)}`;
  }
}
