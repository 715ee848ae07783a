import type { ImportedFork } from '@forkless/contracts';
import { CodeBlock } from '../code/code-block';
import { Columns, Section } from '../ui/page';
import { useImport } from './use-import';

interface ReplacementProps {
  rule: NonNullable<ImportedFork['rule']>;
  /** The person may have changed it since the import. */
  ruleId: string | undefined;
  isSaved?: boolean;
}

export function Replacement({ rule, ruleId = rule.id, isSaved }: ReplacementProps) {
  const renamed = (code: string) => code.replace(/(add_rules=|\brule: )\w+/, `$1${ruleId}`);
  return (
    <Section
      title="In place of the fork"
      description={`${isSaved ? 'Call' : 'Once the rule is saved, call'} the module like this, or give the rule to every caller in the Baseline.`}
    >
      <Columns>
        <CodeBlock title="Source line" language="hcl" code={renamed(rule.source)} wrap />
        <CodeBlock title="Baseline entry" language="yaml" code={renamed(rule.baseline_entry)} />
      </Columns>
    </Section>
  );
}

/** On the page of a rule that was just saved from an import, which is when these lines are needed. */
export function SavedReplacement({ ruleId }: { ruleId: string }) {
  const rule = useImport().query.data?.result?.rule;
  return rule && <Replacement rule={rule} ruleId={ruleId} isSaved />;
}
