import { useSearchParams } from 'next/navigation';
import { useState } from 'react';

/** State kept in the address, so that it can be shared and survives a reload. An empty value is left out. */
export function useUrlState<Name extends string>(...names: Name[]) {
  const fromRouter = useSearchParams().toString();
  // The router follows the address a moment later, which a text field that is being typed in cannot wait for.
  const [written, setWritten] = useState({ after: fromRouter, search: fromRouter, underWay: [] as string[] });
  if (written.after !== fromRouter) {
    // A query that was not written here comes from a link or the browser's history, and wins.
    const reached = written.underWay.indexOf(fromRouter);
    const underWay = reached < 0 ? [] : written.underWay.slice(reached + 1);
    setWritten({ after: fromRouter, search: underWay.at(-1) ?? fromRouter, underWay });
  }
  const search = new URLSearchParams(written.search);
  const values = Object.fromEntries(names.map((name) => [name, search.get(name) ?? ''])) as Record<
    Name,
    string
  >;

  function update(changes: Partial<Record<Name, string | null>>): void {
    const url = new URL(window.location.href);
    for (const [name, value] of Object.entries<string | null | undefined>(changes)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    // Slashes and commas are legal in a query, and a shared link reads better with them.
    url.search = url.search.replace(/%2F|%2C/g, decodeURIComponent);
    const next = url.searchParams.toString();
    setWritten(({ after, search, underWay }) => ({
      after,
      search: next,
      underWay: next === search ? underWay : [...underWay, next],
    }));
    window.history.replaceState(null, '', url);
  }

  return [values, update] as const;
}
