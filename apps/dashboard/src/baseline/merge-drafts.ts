import type { BaselineConfig } from '@forkless/model';
import { mergeControlSettings } from '../controls/merge-control-settings';
import { mergeRules } from '../merge/merge-rules';
import { all, each, type Merge, type Versions } from '../merge/merger';
import { type Setting, SETTING_NAMES, settingLines } from './settings-text';

/** Not while one side has "any", "none" or no limit in the list's place. */
const areLists = <Item>(versions: Versions<Item[] | string | null>): versions is Versions<Item[]> =>
  all(versions).every(Array.isArray);

export const mergeDrafts: Merge<BaselineConfig> = (versions, merger) => {
  const field = <Name extends keyof BaselineConfig>(name: Name) => each(versions, (config) => config[name]);
  const setting = <Name extends Setting>(name: Name) =>
    merger.value(SETTING_NAMES[name], field(name), (value) => settingLines(name, value));
  const [callerRules, allowed] = [field('caller_rules'), field('allowed_modules')];
  return {
    rules: mergeRules(field('rules'), merger),
    frameworks: merger.set('Frameworks', field('frameworks')),
    controls: merger.set('Single controls', field('controls')),
    ...mergeControlSettings(versions, merger),
    caller_rules: areLists(callerRules)
      ? merger.set(SETTING_NAMES.caller_rules, callerRules)
      : setting('caller_rules'),
    allowed_modules: areLists(allowed)
      ? merger.groups(
          allowed,
          ({ module }) => module,
          (module, group) =>
            merger.value(`${SETTING_NAMES.allowed_modules}: ${module}`, group, (items) =>
              items.map(({ versions = 'Any version' }) => versions),
            ),
        )
      : setting('allowed_modules'),
    refuse_unpatched_calls: setting('refuse_unpatched_calls'),
    own_host_only: setting('own_host_only'),
  };
};
