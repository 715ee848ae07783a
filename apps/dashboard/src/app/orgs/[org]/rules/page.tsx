import { OwnList } from '../../../../own-rules/own-list';

export const metadata = { title: 'Own rules' };

export default function Page() {
  return <OwnList noun="rule" />;
}
