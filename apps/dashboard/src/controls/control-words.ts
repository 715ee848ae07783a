import type { ControlOverride, ControlSettingsConfig } from '@forkless/model';
import { paramLines } from '../rules/value-text';

export const OUR_MAPPING = 'Joined by our own, model-labelled mapping.';
export const JOINED =
  'It came after the release of its framework, so it warns until a Baseline sets its mode.';
export const NEW_ONLY = 'New resources only: a live one keeps its value, and gets a warning.';

export const MODE_NAMES = { warn: 'Warn', block: 'Block' };
export const FIX_NAMES = { true: 'Fix', false: 'Only check' };

const SELECTORS = ['frameworks', 'severities', 'controls', 'modules', 'teams'] as const;

export function selectionText(override: ControlOverride): string {
  const parts = SELECTORS.flatMap((name) => (override[name] ? `${name} ${override[name].join(', ')}` : []));
  return parts.length > 0 ? `For ${parts.join(' and ')}` : 'For every control';
}

function overrideLine(override: ControlOverride): string {
  const { mode, fix, params } = override;
  const sets = [mode && MODE_NAMES[mode], fix !== undefined && FIX_NAMES[`${fix}`], ...paramLines(params)];
  return `${selectionText(override)}: ${sets.filter(Boolean).join('; ')}`;
}

export const CONTROL_SETTING_NAMES = {
  control_mode: 'Mode of controls',
  fix: 'Remedies',
  control_overrides: 'Overrides',
} satisfies Record<keyof ControlSettingsConfig, string>;

export const CONTROL_SETTING_LINES = {
  control_mode: (mode?: ControlSettingsConfig['control_mode']) => [mode ? MODE_NAMES[mode] : 'Default'],
  fix: (fix?: boolean) => [fix === undefined ? 'Default' : FIX_NAMES[`${fix}`]],
  control_overrides: (overrides?: ControlOverride[]) =>
    overrides?.length ? overrides.map(overrideLine) : ['None'],
};
