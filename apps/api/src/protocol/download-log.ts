import { setTimeout } from 'node:timers/promises';
import { Database, type Download } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { uuidv7 } from 'uuidv7';
import { isDatabaseAway } from '../core';
import { type Outcome, refused } from './download-outcome';

/** What was asked, and how it was answered. */
export type DownloadFacts = Omit<Download, 'id' | 'createdAt' | keyof Downloader> & {
  /** The policy revision that the answer was worked out under. */
  readonly revision: number;
};

type Downloader = Pick<Download, 'tokenId' | 'client' | 'ip'>;

interface Waiting {
  readonly row: DownloadFacts & Downloader & { readonly id: string };
  readonly resolve: (id: string | undefined) => void;
  readonly reject: (error: unknown) => void;
}

const LARGEST_GROUP = 500;
const LONGEST_TEXT = 2000;
const RETRY_MS = 1000;

// Gives back the records that it left out, since policy has moved on from what they were answered under.
const INSERT_GROUP = {
  name: 'record-downloads',
  text: `
    WITH answers AS (
      SELECT a.*, a.revision = COALESCE(b.revision, 0) AS current
      FROM json_to_recordset($1) AS a (id uuid, "tokenId" uuid, teams text[], client text, ip text, revision int,
        "organizationId" uuid, host text, form text, module text, version text, request text, "snapshotId" uuid,
        "snapshotNumber" int, "buildId" uuid, outcome "DownloadOutcome", status int, reason text)
      LEFT JOIN "Baseline" b USING ("organizationId")
    ), recorded AS (
      INSERT INTO "Download" (id, "tokenId", teams, client, ip, "organizationId", host, form, module, version, request,
        "snapshotId", "snapshotNumber", "buildId", outcome, status, reason)
      SELECT id, "tokenId", teams, client, ip, "organizationId", host, form, module, version, request,
        "snapshotId", "snapshotNumber", "buildId", outcome, status, reason
      FROM answers WHERE current
    )
    SELECT id FROM answers WHERE NOT current`,
};

/** One record that Postgres refused would fail its whole group. */
const storable = (_key: string, value: unknown): unknown =>
  typeof value === 'string' ? value.slice(0, LONGEST_TEXT).replace(/[\0\p{Surrogate}]/gu, '?') : value;

/** Writes download records in groups: all that arrive during one commit share the next. */
@Injectable()
export class DownloadLog {
  private readonly waiting: Waiting[] = [];
  private writing = false;

  constructor(private readonly db: Database) {}

  /** The record's id once it is committed, or undefined when policy has changed and nothing was recorded. */
  record(facts: DownloadFacts, downloader: Downloader): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      // These ids rise even within a millisecond, so records sort in the order of their answers.
      this.waiting.push({ row: { id: uuidv7(), ...facts, ...downloader }, resolve, reject });
      if (this.writing) return;
      this.writing = true;
      setImmediate(() => void this.drain());
    });
  }

  /** For what is learnt only when the archive is asked for. The totals follow, by a trigger. */
  async amend(id: string, outcome: Outcome): Promise<void> {
    await this.db.download.updateMany({ where: { id }, data: outcome });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const group = this.waiting.splice(0, LARGEST_GROUP);
      try {
        const stale = await this.insert(group);
        for (const { row, resolve } of group) resolve(stale.has(row.id) ? undefined : row.id);
      } catch (error) {
        for (const { reject } of group) reject(error);
        if (isDatabaseAway(error)) void this.disown(group);
      }
    }
    this.writing = false;
  }

  /** These clients got 503, yet a Postgres that was only stopped may still commit their records as served. */
  private async disown(group: readonly Waiting[]): Promise<void> {
    const outcome = refused({ status: 503, message: 'Forkless could not reach its database.' });
    for (const { row } of group.filter(({ row }) => row.outcome !== 'refused')) {
      const { revision, ...record } = JSON.parse(JSON.stringify(row, storable)) as Waiting['row'];
      // An upsert ends the same whether it comes before that commit or after.
      const write = { where: { id: row.id }, create: { ...record, ...outcome }, update: outcome };
      while (await this.db.download.upsert(write).then(() => false, isDatabaseAway))
        await setTimeout(RETRY_MS, undefined, { ref: false });
    }
  }

  /** Gives the ids of the records that it left out. */
  private async insert(group: readonly Waiting[]): Promise<Set<string>> {
    const rows = group.map(({ row }) => row);
    const stale = await this.db.pool.query<{ id: string }>(INSERT_GROUP, [JSON.stringify(rows, storable)]);
    return new Set(stale.rows.map(({ id }) => id));
  }
}
