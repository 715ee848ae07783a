export { WaiversPage as default } from '../../../../waivers/waivers-page';

export const metadata = { title: 'Waivers' };
