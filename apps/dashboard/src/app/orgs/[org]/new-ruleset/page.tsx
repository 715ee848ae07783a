import { RulesetEditor } from '../../../../rulesets/ruleset-page';
import { Requires } from '../../../../session/org';

export const metadata = { title: 'New ruleset' };

export default function Page() {
  return (
    <Requires permission="policy:write">
      <RulesetEditor />
    </Requires>
  );
}
