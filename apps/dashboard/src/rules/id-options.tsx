import { matchesRule } from '@forkless/model';
import type { ComboboxItem, OptionsFilter } from '@mantine/core';
import { Hint, Mono } from '../ui/text';

/** Props for a select of rules or controls, which shows id and title, and searches resource types too. */
export function idOptions(items: readonly { id: string; title: string; resource_types?: string[] }[]) {
  const titles = new Map(items.map(({ id, title }) => [id, title]));
  const searched = items.map(({ id, title, resource_types }) => ({ id, title, resource_types }));
  const filter: OptionsFilter = ({ options, search }) => {
    const found = new Set(searched.filter((item) => matchesRule(search, item)).map(({ id }) => id));
    return (options as ComboboxItem[]).filter(({ value }) => found.has(value));
  };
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
