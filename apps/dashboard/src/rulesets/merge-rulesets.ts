import type { RulesetContent } from '@forkless/model';
import { mergeControlSettings } from '../controls/merge-control-settings';
import { mergeRules } from '../merge/merge-rules';
import { each, type Merge } from '../merge/merger';

export const mergeRulesets: Merge<RulesetContent> = (versions, merger) => {
  const field = <Name extends keyof RulesetContent>(name: Name) => each(versions, (content) => content[name]);
  return {
    description: merger.value('Description', field('description'), (text) => (text ? text.split('\n') : [])),
    rules: mergeRules(field('rules'), merger),
    disable: merger.set('Leave out', field('disable')),
    ...mergeControlSettings(versions, merger),
  };
};
