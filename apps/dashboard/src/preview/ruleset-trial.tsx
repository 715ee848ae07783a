import type { RulesetView } from '@forkless/contracts';
import type { RulesetContent } from '@forkless/model';
import { useOrg } from '../session/org';
import { Section } from '../ui/page';
import { ModuleTrial } from './module-trial';

interface RulesetTrialProps {
  /** As it stands in the editor. */
  content: Omit<RulesetContent, 'description'>;
  saved?: RulesetView;
}

export function RulesetTrial({ content, saved }: RulesetTrialProps) {
  return (
    <Section
      title="Preview"
      description="What a call with this ruleset receives, the Enforced Baseline included."
    >
      <ModuleTrial
        org={useOrg().slug}
        request={{ baseline: 'enforced', ruleset: saved?.name, ruleset_content: content }}
        revision={saved?.etag}
      />
    </Section>
  );
}
