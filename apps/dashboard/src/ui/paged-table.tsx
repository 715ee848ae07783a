import type { CallInput, Route } from '@forkless/contracts';
import { Button, Group, Stack, Text } from '@mantine/core';
import { forPage, type ItemOf, type Page } from '../api/use-all';
import { type Query, useQuery } from '../api/use-query';
import { DataTable, type TableProps } from './data-table';
import { Loaded } from './states';
import { usePagePosition } from './use-page-position';

interface PagedTableProps<R extends Route, Row> extends TableProps<Row> {
  route: R;
  input: CallInput<R>;
  pageSize?: number;
  /** For an item that fills more than one row. */
  rowsOf?: (item: ItemOf<R>) => Row[];
}

/** A list that the server pages. Under other filters, the rows of the old ones are not shown meanwhile. */
export function PagedTable<R extends Route, Row = ItemOf<R>>(props: PagedTableProps<R, Row>) {
  return <Pages key={JSON.stringify(props.input)} {...props} />;
}

function Pages<R extends Route, Row>({
  route,
  input,
  pageSize = 25,
  rowsOf,
  ...table
}: PagedTableProps<R, Row>) {
  const position = usePagePosition(table.label);
  const query = useQuery(route, forPage(input, pageSize, position.cursor), {
    keepPreviousData: true,
  }) as unknown as Query<Page<ItemOf<R>>>;
  const next = query.data?.next_cursor;

  return (
    <Stack gap="sm">
      <Loaded query={query}>
        {({ items }) => <DataTable {...table} items={rowsOf ? items.flatMap(rowsOf) : (items as Row[])} />}
      </Loaded>
      {(next ?? position.cursor) && (
        <Group component="nav" aria-label={`Pages of ${table.label}`} gap="xs">
          <Text size="xs" c="dimmed" flex={1} aria-live="polite">
            Page {position.number}
          </Text>
          <Button size="xs" variant="default" disabled={!position.cursor} onClick={position.previous}>
            Previous
          </Button>
          <Button
            size="xs"
            variant="default"
            disabled={!next}
            onClick={() => next && !query.isLoading && position.next(next)}
          >
            Next
          </Button>
        </Group>
      )}
    </Stack>
  );
}
