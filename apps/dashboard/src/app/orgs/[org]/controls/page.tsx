import { OwnList } from '../../../../own-rules/own-list';

export const metadata = { title: 'Own controls' };

export default function Page() {
  return <OwnList noun="control" />;
}
