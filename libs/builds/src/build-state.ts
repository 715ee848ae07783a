import type { Build, Database } from '@forkless/db';
import {
  type BuildError,
  type BuildReport,
  type BuildStage,
  type BuildStatus,
  Refusal,
  refusalCodeSchema,
} from '@forkless/model';
import { z } from 'zod';

/** Postgres announces each finished build's id on this channel. */
export const FINISHED_CHANNEL = 'forkless_build_finished';
export const UNFINISHED = { in: ['queued', 'running'] satisfies BuildStatus[] };

const uuid = z.guid();

export interface BuildState {
  readonly id: string;
  readonly organizationId: string | null;
  readonly status: BuildStatus;
  readonly stage: BuildStage;
  /** Null until it has succeeded, and after the archive has expired. */
  readonly archive: { readonly digest: string; readonly size: number } | null;
  readonly error: BuildError | null;
}

export const stateColumns = {
  id: true,
  organizationId: true,
  status: true,
  stage: true,
  archiveDigest: true,
  archiveSize: true,
  errorCode: true,
  errorMessage: true,
} as const;

export type StateRow = Pick<Build, keyof typeof stateColumns>;

/** A selection of columns for a query in plain SQL, as those are that a client waits for. */
export const sqlOf = (columns: object): string =>
  Object.keys(columns)
    .map((name) => `"${name}"`)
    .join(', ');

export function toState(row: StateRow): BuildState {
  const { id, organizationId, status, stage, archiveDigest: digest, archiveSize: size } = row;
  const refusal =
    status === 'failed' &&
    new Refusal(refusalCodeSchema.catch('internal').parse(row.errorCode), row.errorMessage ?? '');
  return {
    id,
    organizationId,
    status,
    stage,
    archive: status === 'succeeded' && digest && size ? { digest, size } : null,
    error: refusal ? { code: refusal.code, message: refusal.message, passing: refusal.passing } : null,
  };
}

export const isFinished = ({ status }: BuildState): boolean => status === 'succeeded' || status === 'failed';

export async function findBuild(
  db: Database,
  organizationId: string | null,
  id: string,
): Promise<BuildState | undefined> {
  if (!uuid.safeParse(id).success) return undefined;
  const row = await db.build.findFirst({ where: { id, organizationId }, select: stateColumns });
  return row ? toState(row) : undefined;
}

export async function readReport(
  db: Database,
  organizationId: string | null,
  id: string,
): Promise<BuildReport | undefined> {
  if (!uuid.safeParse(id).success) return undefined;
  const row = await db.build.findFirst({ where: { id, organizationId }, select: { report: true } });
  return row?.report ? (JSON.parse(row.report) as BuildReport) : undefined;
}
