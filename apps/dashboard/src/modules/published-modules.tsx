import { listPublishedModules } from '@forkless/contracts';
import { ModuleCell } from '../activity/module-cell';
import { useOrg } from '../session/org';
import { formatNumber } from '../ui/format';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Hint, Time } from '../ui/text';

export function PublishedModules({ search }: { search?: string }) {
  const { params, href } = useOrg();
  return (
    <Section
      title="Published"
      description={
        <>
          Your organization’s own modules, from{' '}
          <code>forkless publish DIR --as NAMESPACE/NAME/PROVIDER --version 1.0.0</code>.
        </>
      }
    >
      <PagedTable
        label="Published"
        route={listPublishedModules}
        input={{ params, query: { search } }}
        pageSize={10}
        empty={<Empty title={search ? 'Nothing published matches' : 'Nothing is published'} />}
        columns={{
          Module: ({ module, served, shadows }) => (
            <ModuleCell
              module={module}
              details={[served ? (shadows ? 'Hides the upstream’s' : null) : 'Given back to the upstream']}
              href={href(`/modules/${module}`)}
            />
          ),
          Versions: ({ versions }) => formatNumber(versions),
          'Last published': ({ last }) => (
            <>
              {last.version}
              <Hint>
                {last.by} · <Time value={last.at} />
              </Hint>
            </>
          ),
        }}
      />
    </Section>
  );
}
