export { ModulePage as default } from '../../../../../../../modules/module-page';

export const metadata = { title: 'Module' };
