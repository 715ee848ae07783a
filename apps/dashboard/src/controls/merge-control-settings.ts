import type { ControlSettingsConfig } from '@forkless/model';
import { all, each, type Merge } from '../merge/merger';
import { CONTROL_SETTING_LINES as LINES, CONTROL_SETTING_NAMES as NAMES } from './control-words';

/** What an override does depends on those after it, so two lists of them are never mixed. */
export const mergeControlSettings: Merge<ControlSettingsConfig> = (versions, merger) => {
  const merged = <Name extends keyof ControlSettingsConfig>(
    name: Name,
    linesOf: (value: ControlSettingsConfig[Name]) => string[],
  ) =>
    all(versions).some((config) => name in config) && {
      [name]: merger.value(
        NAMES[name],
        each(versions, (config) => config[name]),
        linesOf,
      ),
    };
  return {
    ...merged('control_mode', LINES.control_mode),
    ...merged('fix', LINES.fix),
    ...merged('control_overrides', LINES.control_overrides),
  };
};
