'use client';

import { listOwnRules } from '@forkless/contracts';
import { TitledLink } from '../catalog/titled-link';
import { useOrg } from '../session/org';
import { Link, LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Hint, MonoList, Time } from '../ui/text';

export function OwnRuleList() {
  const { params, href, can } = useOrg();
  return (
    <Page
      title="Own rules"
      description="Rules that your organization wrote, for its Baseline and rulesets. They run on colleagues' machines, so only admins write them."
      actions={can('policy:write') && <LinkButton href={href('/new-rule')}>New rule</LinkButton>}
    >
      <PagedTable
        label="Own rules"
        route={listOwnRules}
        input={{ params }}
        empty={
          <Empty title="No rules of your own yet">
            They are YAML, in the format of the <Link href="/rules">built-in rules</Link>.
          </Empty>
        }
        columns={{
          Rule: ({ id, title }) => <TitledLink href={href(`/rules/${id}`)} title={title} id={id} />,
          Parameters: (rule) => <MonoList items={Object.keys(rule.params)} absent="None" />,
          Changed: ({ updated_at, author }) => (
            <>
              <Time value={updated_at} />
              <Hint>{author}</Hint>
            </>
          ),
        }}
      />
    </Page>
  );
}
