'use client';

import { listRulesets } from '@forkless/contracts';
import { useOrg } from '../session/org';
import { Link, LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Hint, MonoList, Time } from '../ui/text';

export function RulesetList() {
  const { params, href, can } = useOrg();
  return (
    <Page
      title="Rulesets"
      description="A named bundle of rules with their parameters, which a single module call can ask for."
      actions={can('policy:write') && <LinkButton href={href('/new-ruleset')}>New ruleset</LinkButton>}
    >
      <PagedTable
        label="Rulesets"
        route={listRulesets}
        input={{ params }}
        empty={
          <Empty title="No rulesets yet">
            A call names one after its namespace, as in <code>terraform-aws-modules--fixed-size/eks/aws</code>
            , and keeps its version range.
          </Empty>
        }
        columns={{
          Ruleset: ({ name, description }) => (
            <>
              <Link href={href(`/rulesets/${name}`)}>{name}</Link>
              <Hint lines={2}>{description}</Hint>
            </>
          ),
          Rules: ({ rules }) => <MonoList items={rules.map(({ rule }) => rule)} absent="None" />,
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
