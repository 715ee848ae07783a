import { PAGE_PREFIX, useUrlState } from './use-url-state';

/** Which page of a list is shown. The address holds its number and cursor, so Back and a reload return to it. */
export function usePagePosition(list: string) {
  const name = PAGE_PREFIX + list.toLowerCase().replace(/\W+/g, '-');
  const [values, update] = useUrlState(name);
  const position = values[name] ?? '';
  const [, digits = '1', cursor] = /^(\d+)\.(.+)$/.exec(position) ?? [];
  const number = Number(digits);
  // A cursor leads only forward. The way back is kept in the tab, where it cannot make the address too long.
  const keyOf = (of: string) => `${name} before ${of}`;
  return {
    number,
    cursor,
    next(nextCursor: string) {
      const next = `${number + 1}.${nextCursor}`;
      sessionStorage.setItem(keyOf(next), position);
      update({ [name]: next });
    },
    /** From a colleague's link, this leads to the first page. */
    previous: () => update({ [name]: sessionStorage.getItem(keyOf(position)) }),
  };
}
