import type { ControlMode } from '@forkless/engine';

export interface ControlOptions {
  readonly control?: string[];
  readonly mode?: ControlMode;
  readonly fix?: boolean;
}

/** The part of `readParams`' answer that is for controls. */
export const paramsOfControls = (
  params: ReadonlyMap<string, Record<string, unknown>>,
  controls: readonly { readonly id: string }[],
) => Object.fromEntries([...params].filter(([owner]) => controls.some(({ id }) => id === owner)));
