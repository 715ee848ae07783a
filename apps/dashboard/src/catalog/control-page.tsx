'use client';

import { type getControl, listFrameworks, type ResponseOf } from '@forkless/contracts';
import { useAll } from '../api/use-all';
import { DataTable } from '../ui/data-table';
import { Link } from '../ui/link';
import { Page, Section } from '../ui/page';
import { Empty } from '../ui/states';
import { Hint, Mono, Prose } from '../ui/text';
import { BeforeAndAfter } from './before-and-after';
import { ControlFacts } from './control-facts';
import { JOINED, OUR_MAPPING } from '../controls/control-words';

export function ControlPage({ control }: { control: ResponseOf<typeof getControl> }) {
  const { example } = control;
  const frameworks = new Map(
    useAll(listFrameworks, {}).data?.map((framework) => [framework.label, framework]),
  );
  return (
    <Page
      back={{ href: '/controls', label: 'Controls' }}
      title={control.title}
      description={
        <>
          <Mono>{control.id}</Mono>
          <br />
          <Prose text={control.description} />
        </>
      }
    >
      <ControlFacts control={control} />
      {example && (
        <Section
          title="Before and after"
          description="A configuration that fails at plan, and the change that makes it pass."
        >
          <BeforeAndAfter
            unified={example.unified}
            sides={{ Fails: example.failing, Passes: example.passing }}
          />
        </Section>
      )}
      <Section title="Frameworks">
        <DataTable
          label="Frameworks"
          items={Object.entries(control.clauses_by_framework).map(([id, clauses]) => ({ id, clauses }))}
          empty={<Empty title="No framework maps this control">A Baseline can require it by its id.</Empty>}
          columns={{
            Framework: ({ id }) =>
              frameworks.has(id) ? <Link href={`/frameworks/${id}`}>{frameworks.get(id)?.name}</Link> : id,
            Clauses: ({ id, clauses }) => (
              <>
                {clauses.join(', ')}
                {control.joined.includes(id) && (
                  <Hint>
                    {frameworks.get(id)?.twins[control.id] && OUR_MAPPING} {JOINED}
                  </Hint>
                )}
              </>
            ),
          }}
        />
      </Section>
    </Page>
  );
}
