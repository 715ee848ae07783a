'use client';

import { listFrameworks, listRules } from '@forkless/contracts';
import { matchesRule } from '@forkless/model';
import { useAll } from '../api/use-all';
import { once } from '../api/use-query';
import { useControls } from '../rules/use-rules';
import { Link } from '../ui/link';
import { Page } from '../ui/page';
import { matchesSearch } from '../ui/search';
import { Status } from '../ui/status';
import { Hint, Mono, MonoList, Prose } from '../ui/text';
import { SearchableTable } from './searchable-table';
import { TitledLink } from './titled-link';

const RESOURCE_TYPE = 'a resource type such as aws_s3_bucket';

export function RuleList() {
  return (
    <Page
      title="Rules"
      description="A rule edits a module as it is downloaded. Inputs, outputs and resource addresses stay the upstream's."
    >
      <SearchableTable
        noun="rules"
        query={useAll(listRules, {}, once)}
        matches={matchesRule}
        example={RESOURCE_TYPE}
        columns={{
          Rule: ({ id, title }) => (
            <div style={{ minWidth: 'min(22rem, 34vw)' }}>
              <TitledLink href={`/rules/${id}`} title={title} id={id} />
            </div>
          ),
          Purpose: ({ description }) => (
            <Hint lines={2}>
              <Prose text={description} />
            </Hint>
          ),
        }}
      />
    </Page>
  );
}

export function ControlList() {
  return (
    <Page
      title="Controls"
      description="A control adds a check to a module, which warns or fails the plan when a configuration violates it. Many have a remedy, which fix writes into the module."
    >
      <SearchableTable
        noun="controls"
        query={useControls()}
        matches={(search, control) =>
          matchesSearch(
            search,
            control.id,
            control.title,
            control.severity,
            ...control.resource_types,
            ...Object.keys(control.clauses_by_framework),
          )
        }
        example={RESOURCE_TYPE}
        columns={{
          Control: ({ id, title }) => <TitledLink href={`/controls/${id}`} title={title} id={id} />,
          Resources: ({ resource_types }) => <MonoList items={resource_types} />,
          Severity: ({ severity }) => <Status value={severity} />,
          Remedy: ({ remedy, cost }) => (remedy ? (cost ? 'Costs money' : 'Free') : 'None'),
          Frameworks: ({ opt_in, clauses_by_framework }) =>
            opt_in ? 'Opt-in' : Object.keys(clauses_by_framework).length,
        }}
      />
    </Page>
  );
}

export function FrameworkList() {
  return (
    <Page
      title="Frameworks"
      description="Change a source line's host to a framework's, and the module arrives with that framework's controls in it."
    >
      <SearchableTable
        noun="frameworks"
        query={useAll(listFrameworks, {})}
        matches={(search, { id, label, name }) => matchesSearch(search, id, label, name)}
        example="a name such as SOC 2"
        columns={{
          Framework: ({ label, name }) => <Link href={`/frameworks/${label}`}>{name}</Link>,
          Host: ({ hostname }) => <Mono>{hostname}</Mono>,
          Controls: ({ control_count }) => control_count,
        }}
      />
    </Page>
  );
}
