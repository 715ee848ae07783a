import { onCleanUp, relayTo, testDatabase, waitFor } from '@forkless/testing';
import { Database } from './client';

const TIMEOUT_SECONDS = 2;

function open(url: string, timeoutSeconds?: number) {
  const db = new Database(url, timeoutSeconds);
  onCleanUp(() => db.$disconnect());
  return db;
}

/** One client behind a relay, with a connection open, and another that goes straight to Postgres. */
async function twoClients() {
  const url = await testDatabase();
  const relay = await relayTo(url);
  const [relayed, direct] = [open(relay.url, TIMEOUT_SECONDS), open(url)];
  await waitFor(() => relayed.instanceFact.findMany());
  return { relay, relayed, direct };
}

const fact = (name: string) => ({ data: { name, value: '' } });

it.concurrent('fails a query when Postgres goes silent, and works again once it answers', async () => {
  const { relay, relayed } = await twoClients();
  relay.silence();
  await expect(relayed.instanceFact.count()).rejects.toThrow('stopped answering');
  relay.resume();
  expect(await relayed.instanceFact.count()).toBe(0);
});

it.concurrent('gives up a connection that a failover left behind', async () => {
  const { relay, relayed } = await twoClients();
  relay.abandon();
  await expect(relayed.pool.query('SELECT')).rejects.toThrow('stopped answering');
  expect(await relayed.instanceFact.count()).toBe(0);
});

it.concurrent('lets a query take longer than the limit while Postgres works on it', async () => {
  const { relayed } = await twoClients();
  const { rows } = await relayed.pool.query(`SELECT 'done' AS state, pg_sleep(${2 * TIMEOUT_SECONDS})`);
  expect(rows).toMatchObject([{ state: 'done' }]);
});

it.concurrent('never lets a later write join a transaction that was given up', async () => {
  const { relay, relayed, direct } = await twoClients();
  const interrupted = relayed.$transaction(async (tx) => {
    await tx.instanceFact.create(fact('given up'));
    relay.silence();
    await tx.instanceFact.count();
  });
  await expect(interrupted).rejects.toThrow('stopped answering');
  expect(relayed.pool.totalCount).toBe(0);
  relay.resume();
  await relayed.instanceFact.create(fact('later'));
  expect(await direct.instanceFact.findMany()).toMatchObject([{ name: 'later' }]);
});

it.concurrent('frees the locks of a process that stops in a transaction', async () => {
  const { relay, relayed, direct } = await twoClients();
  const stopped = await relayed.pool.connect();
  onCleanUp(() => stopped.release(true));
  await stopped.query('BEGIN; LOCK "InstanceFact"');
  relay.silence();
  expect(await direct.instanceFact.count()).toBe(0);
});
