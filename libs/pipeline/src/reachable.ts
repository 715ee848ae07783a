/** `from` and all that it leads to, nearest first. */
export function reachable<T>(from: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(from);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

export interface DirCall {
  readonly from: string;
  readonly to: string;
}

export const calledFrom = (dirs: Iterable<string>, calls: readonly DirCall[]): Set<string> =>
  reachable(dirs, (dir) => calls.filter(({ from }) => from === dir).map(({ to }) => to));
