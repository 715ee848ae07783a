export { FrameworkList as default } from '../../../catalog/catalog-lists';

export const metadata = { title: 'Frameworks' };
