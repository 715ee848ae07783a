export { FrameworkHosts as default } from '../../../../hosts/framework-hosts';

export const metadata = { title: 'Framework hosts' };
