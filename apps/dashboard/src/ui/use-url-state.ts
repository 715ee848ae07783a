import { useSearchParams } from 'next/navigation';
import { startTransition, useOptimistic } from 'react';

/** Begins the name that holds a list's page. Any other change may change the list, which then starts again. */
export const PAGE_PREFIX = 'page.';

const isPage = (name: string) => name.startsWith(PAGE_PREFIX);

/** State kept in the address, so that it can be shared and survives a reload. An empty value is left out. */
export function useUrlState<Name extends string>(...names: Name[]) {
  // The router follows the address a moment later, which a text field that is being typed in cannot wait for.
  const [query, expectQuery] = useOptimistic(useSearchParams().toString());
  const search = new URLSearchParams(query);
  const values = Object.fromEntries(names.map((name) => [name, search.get(name) ?? ''])) as Record<
    Name,
    string
  >;

  function update(changes: Partial<Record<Name, string | null>>): void {
    const url = new URL(window.location.href);
    if (!Object.keys(changes).some(isPage)) {
      for (const name of [...url.searchParams.keys()].filter(isPage)) url.searchParams.delete(name);
    }
    for (const [name, value] of Object.entries<string | null | undefined>(changes)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    // Slashes and commas are legal in a query, and a shared link reads better with them.
    url.search = url.search.replace(/%2F|%2C/g, decodeURIComponent);
    startTransition(() => {
      expectQuery(url.search);
      window.history.replaceState(null, '', url);
    });
  }

  return [values, update] as const;
}
