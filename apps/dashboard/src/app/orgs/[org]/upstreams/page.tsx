export { UpstreamsPage as default } from '../../../../organization/upstreams-page';

export const metadata = { title: 'Upstreams' };
