import { OwnEditor } from '../../../../own-rules/own-page';
import { Requires } from '../../../../session/org';

export const metadata = { title: 'New rule' };

export default function Page() {
  return (
    <Requires permission="policy:write">
      <OwnEditor noun="rule" />
    </Requires>
  );
}
