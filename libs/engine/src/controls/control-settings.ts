import type { Condition } from './condition';

export type ControlMode = 'block' | 'warn';

/** How a policy applies one control. With none of these it blocks, and fixes nothing. */
export interface ControlSettings {
  readonly mode?: ControlMode;
  readonly fix?: boolean;
  /** Those of its remedy, and `elsewhere`. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** A resource that meets one of these is neither checked nor fixed. */
  readonly exemptions?: readonly Condition[];
}
