import { useState } from 'react';
import type { Query } from './use-query';

/** Holds back a cached answer until it has been read again: an editor copies it once, and must not start stale. */
export function useFresh<Data>({ data, error, isValidating, mutate }: Query<Data>) {
  const [fresh, setFresh] = useState(false);
  if (!fresh && !isValidating && !error) setFresh(true);
  return { data: fresh ? data : undefined, error, mutate };
}
