export { OwnRuleList as default } from '../../../../own-rules/own-rule-list';

export const metadata = { title: 'Own rules' };
