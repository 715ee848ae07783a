export { WorkspacePage as default } from '../../../../../../posture/workspace-page';

export const metadata = { title: 'Workspace' };
