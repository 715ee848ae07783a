export { MembersPage as default } from '../../../../organization/members-page';

export const metadata = { title: 'Members' };
