'use client';

import { TitledLink } from '../catalog/titled-link';
import { useOrg } from '../session/org';
import { humanize } from '../ui/format';
import { Link, LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Hint, MonoList, Time } from '../ui/text';
import { type OfKind, OWN_KINDS } from './own-kinds';

export function OwnList({ noun }: OfKind) {
  const { routes, purpose } = OWN_KINDS[noun];
  const { params, href, can } = useOrg();
  return (
    <Page
      title={`Own ${noun}s`}
      description={`${purpose} They run on colleagues' machines, so only admins write them.`}
      actions={
        can('policy:write') && (
          <>
            {noun === 'rule' && (
              <LinkButton variant="default" href={href('/import-fork')}>
                Import a fork
              </LinkButton>
            )}
            <LinkButton href={href(`/new-${noun}`)}>New {noun}</LinkButton>
          </>
        )
      }
    >
      <PagedTable
        label={`Own ${noun}s`}
        route={routes.list}
        input={{ params, query: noun === 'rule' ? { brief: true } : {} }}
        empty={
          <Empty title={`No ${noun}s of your own yet`}>
            They are YAML, in the format of the <Link href={`/${noun}s`}>built-in {noun}s</Link>.
          </Empty>
        }
        columns={{
          [humanize(noun)]: ({ id, title }) => (
            <TitledLink href={href(`/${noun}s/${id}`)} title={title} id={id} />
          ),
          Parameters: (item) => <MonoList items={Object.keys(item.params)} absent="None" />,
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
