export { DownloadsPage as default } from '../../../../activity/downloads-page';

export const metadata = { title: 'Downloads' };
