import { OwnPage } from '../../../../../own-rules/own-page';

export const metadata = { title: 'Own control' };

export default function Page() {
  return <OwnPage noun="control" />;
}
