import { QUIET_DAYS } from '@forkless/contracts';

export const daysBefore = (time: Date, days: number): Date => new Date(time.getTime() - days * 86_400_000);

/** A workspace whose latest run is older has gone quiet. */
export const quietBefore = (time = new Date()): Date => daysBefore(time, QUIET_DAYS);

export const dayOf = (time: Date): string => time.toISOString().slice(0, 10);
