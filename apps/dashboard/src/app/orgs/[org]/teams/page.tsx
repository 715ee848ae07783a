export { TeamsPage as default } from '../../../../teams/teams-page';

export const metadata = { title: 'Teams' };
