import { lookup } from 'node:dns';
import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

const PATIENCE_MS = 2000;

// Where DNS drops outside names, a look-up holds one of Node's few threads for many seconds. So it is shared.
const asked = new LRUCache<string, Promise<string[]>[]>({ max: 1000, ttl: 60_000 });

function ask(name: string): Promise<string[]>[] {
  const answer = new Promise<string[]>((resolve) =>
    lookup(name, { all: true }, (error, found) => resolve(error ? [] : found.map(({ address }) => address))),
  );
  return [answer, setTimeout(PATIENCE_MS, [], { ref: false })];
}

/** The addresses that a name has on this machine. None if its DNS does not know the name, or does not answer soon. */
export function addressesHere(name: string): Promise<string[]> {
  const outcomes = asked.get(name) ?? ask(name);
  if (!asked.has(name)) asked.set(name, outcomes);
  // The answer comes first, so a late one still counts for the next request.
  return Promise.race(outcomes);
}
