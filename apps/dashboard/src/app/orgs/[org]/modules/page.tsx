export { ModulesPage as default } from '../../../../modules/modules-page';

export const metadata = { title: 'Modules' };
