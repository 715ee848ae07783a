import type { CallInput, Route } from '@forkless/contracts';
import { Button, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { forPage, type ItemOf, type Page } from '../api/use-all';
import { type Query, useQuery } from '../api/use-query';
import { DataTable, type TableProps } from './data-table';
import { Loaded } from './states';

interface PagedTableProps<R extends Route> extends TableProps<ItemOf<R>> {
  route: R;
  input: CallInput<R>;
  pageSize?: number;
}

/** A list that the server pages. Other filters start again from the first page. */
export function PagedTable<R extends Route>(props: PagedTableProps<R>) {
  return <Pages key={JSON.stringify(props.input)} {...props} />;
}

function Pages<R extends Route>({ route, input, pageSize = 25, ...table }: PagedTableProps<R>) {
  const [cursors, setCursors] = useState<string[]>([]);
  const query = useQuery(route, forPage(input, pageSize, cursors.at(-1)), {
    keepPreviousData: true,
  }) as unknown as Query<Page<ItemOf<R>>>;

  return (
    <Stack gap="sm">
      <Loaded query={query}>
        {({ items, next_cursor: next }) => (
          <>
            <DataTable {...table} items={items} />
            {(next || cursors.length > 0) && (
              <Group component="nav" aria-label={`Pages of ${table.label}`} gap="xs">
                <Text size="xs" c="dimmed" flex={1} aria-live="polite">
                  Page {cursors.length + 1}
                </Text>
                <Button
                  size="xs"
                  variant="default"
                  disabled={cursors.length === 0}
                  onClick={() => setCursors(cursors.slice(0, -1))}
                >
                  Previous
                </Button>
                <Button
                  size="xs"
                  variant="default"
                  disabled={!next}
                  onClick={() => next && next !== cursors.at(-1) && setCursors([...cursors, next])}
                >
                  Next
                </Button>
              </Group>
            )}
          </>
        )}
      </Loaded>
    </Stack>
  );
}
