export { OwnRulePage as default } from '../../../../../own-rules/own-rule-page';

export const metadata = { title: 'Own rule' };
