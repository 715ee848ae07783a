'use client';

import type { getRule, ResponseOf } from '@forkless/contracts';
import { stringify } from 'yaml';
import { CodeBlock } from '../code/code-block';
import { encodeEntries } from '../playground/playground-url';
import { valueText } from '../rules/value-text';
import { DataTable } from '../ui/data-table';
import { LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Facts, Page, Section } from '../ui/page';
import { Tag } from '../ui/status';
import { Mono, Prose } from '../ui/text';
import { BeforeAndAfter } from './before-and-after';

export function RulePage({ rule }: { rule: ResponseOf<typeof getRule> }) {
  const { id, example } = rule;
  const params = example && Object.keys(example.params).length > 0 ? example.params : undefined;
  const parameters = Object.entries(rule.params).map(([name, param]) => ({ id: name, ...param }));
  return (
    <Page
      back={{ href: '/rules', label: 'Rules' }}
      title={rule.title}
      description={
        <>
          <Mono>{[id, ...rule.aliases].join(' · ')}</Mono>
          <br />
          <Prose text={rule.description} />
        </>
      }
      actions={
        <LinkButton href={`/playground?${new URLSearchParams(encodeEntries([{ rule: id, params }]))}`}>
          Try it on a module
        </LinkButton>
      }
    >
      {rule.resource_types.length > 0 && (
        <Facts facts={{ Resources: <Mono>{rule.resource_types.join(', ')}</Mono> }} />
      )}
      {rule.caution && (
        <Notice tone="warn" title="Caution">
          <Prose text={rule.caution} />
        </Notice>
      )}
      {parameters.length > 0 && (
        <Section title="Parameters" description="Set them in a Baseline or a ruleset.">
          <DataTable
            label="Parameters"
            items={parameters}
            empty={null}
            columns={{
              Name: (param) => <Mono whole>{param.id}</Mono>,
              Type: (param) => <Mono whole>{param.type}</Mono>,
              Default: (param) =>
                param.default === undefined ? <Tag>Required</Tag> : <Mono>{valueText(param.default)}</Mono>,
              Meaning: (param) => <Prose text={param.description ?? ''} />,
            }}
          />
        </Section>
      )}
      {example && (
        <Section
          title="Before and after"
          description={
            params && (
              <>
                With <Mono>{valueText(params)}</Mono>
              </>
            )
          }
        >
          <BeforeAndAfter
            unified={example.unified}
            sides={{ Before: example.before, After: example.after }}
          />
        </Section>
      )}
      <Section title="Definition" description="Your organization's own rules have the same format.">
        <CodeBlock
          title={`${id}.yaml`}
          language="yaml"
          code={stringify({ id, edits: rule.definition.edits })}
        />
      </Section>
    </Page>
  );
}
