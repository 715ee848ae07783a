import type { Build } from '@forkless/db';
import {
  type BuildError,
  type BuildStage,
  type BuildStatus,
  Refusal,
  refusalCodeSchema,
} from '@forkless/model';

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

export function toState(row: Pick<Build, keyof typeof stateColumns>): BuildState {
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
