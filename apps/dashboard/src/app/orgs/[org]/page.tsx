export { OverviewPage as default } from '../../../overview/overview-page';

export const metadata = { title: 'Overview' };
