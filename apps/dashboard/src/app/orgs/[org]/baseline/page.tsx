export { BaselinePage as default } from '../../../../baseline/baseline-page';

export const metadata = { title: 'Baseline' };
