import { builtInControls } from '@forkless/catalog';
import type { ControlMode } from '@forkless/engine';
import type { ResolvedPolicy } from '@forkless/model';
import { localPolicy } from '@forkless/pipeline';
import { remedyParams } from './remedy-params';

export interface Mode {
  readonly mode: ControlMode;
  readonly fix: boolean;
}

export const MODES = {
  block: { mode: 'block', fix: false },
  warn: { mode: 'warn', fix: false },
  'block+fix': { mode: 'block', fix: true },
  'warn+fix': { mode: 'warn', fix: true },
} as const satisfies Record<string, Mode>;
export type ModeName = keyof typeof MODES;

/** Stands where a framework's label can, for every control at once. */
export const ALL_CONTROLS = 'all controls';

/** A framework in one mode. With `fix`, every remedy has its parameters. */
export function policyOf(framework: string, { mode, fix }: Mode): ResolvedPolicy {
  const choice =
    framework === ALL_CONTROLS ? { controls: [...builtInControls().keys()] } : { frameworks: [framework] };
  const ids = localPolicy(choice).controls.map(({ id }) => id);
  return localPolicy({ ...choice, mode, fix, params: fix ? remedyParams(ids) : {} });
}
