export { RulesetPage as default } from '../../../../../rulesets/ruleset-page';

export const metadata = { title: 'Ruleset' };
