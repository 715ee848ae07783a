import type { PreviewResult } from '@forkless/contracts';
import type { RuleEntry } from '@forkless/model';
import { useHost } from '../session/viewer';
import { SourceForms } from '../sources/source-forms';
import { LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Section } from '../ui/page';
import { encodeEntries } from './playground-url';

interface PlaygroundSourceProps {
  result: PreviewResult;
  entries: readonly RuleEntry[];
  framework: string;
  ruleset: string;
  /** Where a ruleset can be made, for someone who may make one. */
  newRulesetHref?: string;
}

const changedSubmodules = ({ files }: PreviewResult) => [
  ...new Set(files.flatMap(({ path }) => /^(modules\/.+)\/[^/]+$/.exec(path)?.[1] ?? [])),
];

export function PlaygroundSource({
  result,
  entries,
  framework,
  ruleset,
  newRulesetHref,
}: PlaygroundSourceProps) {
  const host = useHost(framework || 'registry');
  const withParams = entries.filter(({ params }) => params).map(({ rule }) => rule);
  const rules = entries.filter(({ params }) => !params).map(({ rule }) => rule);
  const needsRuleset = withParams.length > 0 && !ruleset;
  return (
    <Section
      title="Use it"
      actions={
        newRulesetHref &&
        entries.length > 0 && (
          <LinkButton
            size="xs"
            variant="default"
            href={`${newRulesetHref}?${new URLSearchParams(encodeEntries(entries))}`}
          >
            Save as a ruleset
          </LinkButton>
        )
      }
    >
      {withParams.length > 0 && (
        <Notice tone="info">
          A source line carries no parameters. Save {withParams.join(', ')} in{' '}
          {needsRuleset ? 'a ruleset, and write its name for NAME' : 'the ruleset'}.
        </Notice>
      )}
      <SourceForms
        call={{
          host,
          module: result.module,
          version: result.version,
          rules,
          ruleset: needsRuleset ? 'NAME' : ruleset,
        }}
        submodules={changedSubmodules(result)}
      />
    </Section>
  );
}
