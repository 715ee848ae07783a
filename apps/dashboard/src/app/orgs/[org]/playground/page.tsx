export { Playground as default } from '../../../../playground/playground';

export const metadata = { title: 'Playground' };
