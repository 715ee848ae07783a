import type { ComboboxItem, OptionsFilter } from '@mantine/core';
import { matchesSearch } from '../ui/search';
import { Hint, Mono } from '../ui/text';

/** Props for a select of rules or controls, which shows and searches both id and title. */
export function idOptions(items: readonly { id: string; title: string }[]) {
  const titles = new Map(items.map(({ id, title }) => [id, title]));
  const filter: OptionsFilter = ({ options, search }) =>
    (options as ComboboxItem[]).filter(({ value }) => matchesSearch(search, value, titles.get(value)));
  return {
    data: [...titles.keys()],
    searchable: true,
    nothingFoundMessage: 'Nothing matches',
    maxDropdownHeight: 320,
    comboboxProps: { keepMounted: false },
    filter,
    renderOption: ({ option }: { option: ComboboxItem }) => (
      <div>
        {titles.get(option.value)}
        <Hint>
          <Mono>{option.value}</Mono>
        </Hint>
      </div>
    ),
  };
}
