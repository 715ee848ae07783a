import { OwnPage } from '../../../../../own-rules/own-page';

export const metadata = { title: 'Own rule' };

export default function Page() {
  return <OwnPage noun="rule" />;
}
