export { BuildPage as default } from '../../../../../builds/build-page';

export const metadata = { title: 'Build' };
