export { ControlList as default } from '../../../catalog/catalog-lists';

export const metadata = { title: 'Controls' };
