import type { CatalogControl } from '@forkless/contracts';
import { Text } from '@mantine/core';
import { valueText } from '../rules/value-text';
import { DataTable } from '../ui/data-table';
import { Notice } from '../ui/notice';
import { Facts, Panel, Section } from '../ui/page';
import { Status } from '../ui/status';
import { Hint, Mono, MonoList, Prose } from '../ui/text';

function Remedy({ control: { remedy, no_remedy: why, cost, params } }: { control: CatalogControl }) {
  const rows = Object.entries(params).map(([id, param]) => ({ id, ...param }));
  return (
    <Section title="Remedy" description="What Forkless writes into the module when fix is on.">
      <Panel>
        <Text size="sm">
          <Prose text={remedy ?? `None: this control is only checked. ${why ?? ''}`} />
        </Text>
        {cost && (
          <Notice tone="warn" title="It costs money">
            <Prose text={cost} />
          </Notice>
        )}
      </Panel>
      {rows.length > 0 && (
        <DataTable
          label="Parameters"
          items={rows}
          empty={null}
          columns={{
            Parameter: ({ id, type }) => (
              <>
                <Mono whole>{id}</Mono>
                <Hint>{type}</Hint>
              </>
            ),
            Default: (param) =>
              param.default === undefined ? 'None: the remedy needs it' : valueText(param.default),
            Meaning: ({ description = '' }) => <Prose text={description} />,
          }}
        />
      )}
    </Section>
  );
}

/** For whoever follows the link in a failed plan, be the control built in or the organization's own. */
export function ControlFacts({ control }: { control: CatalogControl }) {
  const replacing = Object.entries(control.replaces).flatMap(([type, paths]) =>
    paths.map((path) => `\`${type}.${path}\``),
  );
  const isMapped = !control.opt_in && Object.keys(control.clauses_by_framework).length > 0;
  return (
    <>
      <Facts
        facts={{
          Severity: <Status value={control.severity} />,
          Resources: <MonoList items={control.resource_types} />,
          'Turned on by': isMapped ? 'A framework host or a Baseline' : 'A Baseline only',
        }}
      />
      {replacing.length > 0 && (
        <Notice tone="warn" title="A change can replace a live resource">
          <Prose text={`Changing ${replacing.join(', ')} replaces the resource. ${control.instead ?? ''}`} />
          {control.remedy &&
            ' The remedy makes that change for new resources only, and live ones get a warning.'}
        </Notice>
      )}
      <Notice tone="info" title="How to fix a violation">
        <Prose text={control.fix} />
      </Notice>
      <Remedy control={control} />
    </>
  );
}
