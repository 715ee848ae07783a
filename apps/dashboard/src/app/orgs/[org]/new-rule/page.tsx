import { OwnRuleEditor } from '../../../../own-rules/own-rule-page';
import { Requires } from '../../../../session/org';

export const metadata = { title: 'New rule' };

export default function Page() {
  return (
    <Requires permission="policy:write">
      <OwnRuleEditor />
    </Requires>
  );
}
