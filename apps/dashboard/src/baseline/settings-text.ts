import type { BaselineConfig } from '@forkless/model';
import { CONTROL_SETTING_LINES, CONTROL_SETTING_NAMES } from '../controls/control-words';
import { humanize } from '../ui/format';

export type Setting = Exclude<keyof BaselineConfig, 'rules' | 'frameworks' | 'controls'>;

export const SETTING_NAMES: Record<Setting, string> = {
  ...CONTROL_SETTING_NAMES,
  caller_rules: 'Rules that callers may add',
  allowed_modules: 'Allowed modules',
  refuse_unpatched_calls: 'Unpatched calls',
  own_host_only: 'Hosts that tokens may use',
};

const orNone = (lines: string[]) => (lines.length > 0 ? lines : ['None']);

const LINES: { [Name in Setting]: (value: BaselineConfig[Name]) => string[] } = {
  ...CONTROL_SETTING_LINES,
  caller_rules: (rules) => (Array.isArray(rules) ? orNone(rules) : [humanize(rules)]),
  allowed_modules: (allowed) =>
    orNone(allowed?.map(({ module, versions = '' }) => `${module} ${versions}`.trim()) ?? ['Every module']),
  refuse_unpatched_calls: (refused) => [refused ? 'Refused' : 'Allowed'],
  own_host_only: (confined) => [confined ? "The organization's own" : 'Every host'],
};

export const settingLines = <Name extends Setting>(name: Name, value: BaselineConfig[Name]): string[] =>
  LINES[name](value);
