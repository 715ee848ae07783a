import { setTimeout } from 'node:timers/promises';
import { Database } from '@forkless/db';
import { onCleanUp, relayTo, waitFor } from '@forkless/testing';
import { instance, mainOf, net } from './fixtures/store';

const TIMEOUT_SECONDS = 2;

/** A worker that has the lock on a version, and is waiting for the upstream. */
async function fetching() {
  const { databaseUrl, upstream, open } = await instance();
  await open().versions.list(null, net);
  const relay = await relayTo(databaseUrl);
  const db = new Database(relay.url, TIMEOUT_SECONDS);
  onCleanUp(() => db.$disconnect());
  const asked = upstream.requests.length;
  upstream.fault = 'slow';
  const fetched = mainOf(open({}, db), null).catch((error) => error);
  await waitFor(() => upstream.requests.length > asked);
  return { relay, upstream, open, fetched, requests: () => upstream.requests.length - asked };
}

it.concurrent('goes to another worker when its holder stops, who can still finish on waking', async () => {
  const { relay, upstream, open, fetched, requests } = await fetching();
  relay.silence();
  const other = mainOf(open(), null);
  await waitFor(() => requests() === 2, 20_000);
  relay.resume();
  upstream.fault = null;
  expect([await other, await fetched]).toEqual(['first', 'first']);
});

it.concurrent('stays with a living worker, however slow its upstream', async () => {
  const { upstream, open, fetched } = await fetching();
  const other = mainOf(open(), null);
  await setTimeout(3000 * TIMEOUT_SECONDS);
  upstream.fault = null;
  expect([await other, await fetched, upstream.fetches()]).toEqual(['first', 'first', 1]);
});
