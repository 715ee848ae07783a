export { BuildsPage as default } from '../../../../builds/builds-page';

export const metadata = { title: 'Builds' };
