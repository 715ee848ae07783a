import { Stack, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ComponentProps } from 'react';
import { DataTable, type TableColumns } from '../ui/data-table';
import { Empty, Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';

interface SearchableTableProps<Item> {
  noun: string;
  query: ComponentProps<typeof Loaded<Item[]>>['query'];
  matches: (search: string, item: Item) => boolean;
  /** A search that finds something. */
  example: string;
  columns: TableColumns<Item>;
}

export function SearchableTable<Item>({
  noun,
  query,
  matches,
  example,
  columns,
}: SearchableTableProps<Item>) {
  const [{ q }, update] = useUrlState('q');
  return (
    <Stack gap="sm">
      <TextInput
        type="search"
        aria-label={`Search ${noun}`}
        placeholder={`Search ${query.data?.length ?? 'the'} ${noun}`}
        leftSection={<Search size={14} aria-hidden />}
        value={q}
        onChange={(event) => update({ q: event.currentTarget.value })}
      />
      <Loaded query={query} rows={8}>
        {(items) => (
          <DataTable
            label={noun}
            items={items.filter((item) => matches(q, item))}
            columns={columns}
            empty={<Empty title={`No ${noun} match`}>Try fewer words, or {example}.</Empty>}
          />
        )}
      </Loaded>
    </Stack>
  );
}
