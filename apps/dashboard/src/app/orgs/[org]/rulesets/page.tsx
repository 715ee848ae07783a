export { RulesetList as default } from '../../../../rulesets/ruleset-list';

export const metadata = { title: 'Rulesets' };
