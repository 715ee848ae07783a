export { ResourcesPage as default } from '../../../../../posture/resources-page';

export const metadata = { title: 'Resources' };
