export { SettingsPage as default } from '../../../../organization/settings-page';

export const metadata = { title: 'Settings' };
