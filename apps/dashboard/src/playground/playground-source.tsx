import type { StartedPreview } from '@forkless/contracts';
import type { RuleEntry } from '@forkless/model';
import { Group } from '@mantine/core';
import { useSearchParams } from 'next/navigation';
import { useOptionalOrg } from '../session/org';
import { useViewer } from '../session/viewer';
import { SourceForms } from '../sources/source-forms';
import { Link, LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Section } from '../ui/page';
import { Hint } from '../ui/text';
import { encodeEntries } from './playground-url';

/** A member's downloads get a Baseline that the public Playground knows nothing of. */
function PublicSource({ preview }: { preview: StartedPreview }) {
  const organizations = useViewer().me?.organizations ?? [];
  const search = useSearchParams().toString();
  if (organizations.length === 0) {
    return (
      <>
        <SourceForms preview={preview} />
        <Hint>
          A download needs an organization's token, and also receives its Baseline if one is Enforced.
        </Hint>
      </>
    );
  }
  return (
    <Notice tone="info">
      Your downloads also receive your organization's Baseline. For the source line and its exact diff, open
      this in:
      <Group gap="sm" mt={4}>
        {organizations.map(({ slug }) => (
          <Link key={slug} href={`/orgs/${slug}/playground?${search}`} c="inherit" fz="sm" underline="always">
            {slug}
          </Link>
        ))}
      </Group>
    </Notice>
  );
}

export function PlaygroundSource({
  preview,
  entries,
}: {
  preview: StartedPreview;
  entries: readonly RuleEntry[];
}) {
  const org = useOptionalOrg();
  return (
    <Section
      title="Use it"
      actions={
        org?.can('policy:write') &&
        entries.length > 0 && (
          <LinkButton
            size="xs"
            variant="default"
            href={org.href(
              `/new-ruleset?${new URLSearchParams({ module: preview.result?.module ?? '', ...encodeEntries(entries) })}`,
            )}
          >
            Save as a ruleset
          </LinkButton>
        )
      }
    >
      {org ? <SourceForms preview={preview} /> : <PublicSource preview={preview} />}
    </Section>
  );
}
