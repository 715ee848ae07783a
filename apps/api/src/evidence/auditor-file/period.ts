import type { CheckRun } from '@forkless/db';

export interface Period {
  readonly since: Date;
  readonly until: Date;
  /** Runs that arrive later are left out, so that all parts of the file tell of the same ones. */
  readonly madeAt: Date;
}

export type Run = Pick<CheckRun, 'commit' | 'checkedAt' | 'incomplete' | 'kind' | 'uploadedBy'>;

export const timeText = (time: Date): string => `${time.toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export const runText = ({ checkedAt, commit }: Run): string =>
  `${timeText(checkedAt)} (${commit === null ? 'no commit given' : `commit ${commit}`})`;
