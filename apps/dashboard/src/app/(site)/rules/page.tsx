export { RuleList as default } from '../../../catalog/catalog-lists';

export const metadata = { title: 'Rules' };
