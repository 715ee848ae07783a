export { PosturePage as default } from '../../../../posture/posture-page';

export const metadata = { title: 'Posture' };
