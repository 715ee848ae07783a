import type { ControlSettingsConfig } from '@forkless/model';
import { each, type Merge } from '../merge/merger';
import { CONTROL_SETTING_LINES as LINES, CONTROL_SETTING_NAMES as NAMES } from './control-words';

/** What an override does depends on those after it, so two lists of them are never mixed. */
export const mergeControlSettings: Merge<ControlSettingsConfig> = (versions, merger) => {
  const field = <Name extends keyof ControlSettingsConfig>(name: Name) =>
    each(versions, (config) => config[name]);
  return {
    control_mode: merger.value(NAMES.control_mode, field('control_mode'), LINES.control_mode),
    fix: merger.value(NAMES.fix, field('fix'), LINES.fix),
    control_overrides: merger.value(
      NAMES.control_overrides,
      field('control_overrides'),
      LINES.control_overrides,
    ),
  };
};
