import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '@forkless/db';
import { findOnPath } from '@forkless/postgres';
import {
  forklessBin,
  instanceEnv,
  onCleanUp,
  run,
  serve,
  startDaemon,
  succeeded,
  tempDir,
  testDatabase,
  waitFor,
} from '@forkless/testing';
import { download } from './fixtures/download';
import { descendantsOf, killTree } from './fixtures/processes';

const forkless = (env, ...args) => run(process.execPath, [forklessBin, ...args], { env });
const launch = (env) => startDaemon(process.execPath, [forklessBin, 'serve'], { env });
const tokenIn = (log: string) => /password (\S+?)'/.exec(log)![1];
const hello = (env, token: string) =>
  download(`http://127.0.0.1:${env.FORKLESS_PORT}`, token, 'forkless/hello/null');

it('finishes a first start that was killed after my-org was made, and shows a token that works', async () => {
  const env = await instanceEnv({ DATABASE_URL: await testDatabase(), FORKLESS_DASHBOARD: 'false' });
  const db = new Database(env.DATABASE_URL);
  onCleanUp(() => db.$disconnect());
  const obstacle = await db.pool.connect();
  await obstacle.query('SET idle_in_transaction_session_timeout = 0; BEGIN; LOCK "PasswordLink"');
  const killed = launch(env);
  await waitFor(() => db.organization.count());
  killTree(killed.pid);
  await killed.stop('SIGKILL');
  obstacle.release(true);

  const server = await serve(env);
  expect(server.log()).toContain('/set-password?token=');
  expect((await hello(env, tokenIn(server.log()))).files).toHaveProperty(['main.tf']);
  expect(await db.user.findMany()).toMatchObject([{ email: 'owner@example.com', isOperator: true }]);
  await server.stop();
});

describe('one data folder', () => {
  let env: Record<string, string>;
  let server: ReturnType<typeof launch>;
  let token: string;
  const inFolder = (name: string) => join(env.FORKLESS_DATA_DIR, name);

  it('goes to one of two servers that start at once, and the other says so', async () => {
    env = await instanceEnv({ FORKLESS_DASHBOARD: 'false' });
    // Neither gets its first answer from `ps` before the other has asked, so they claim the folder together.
    const bin = tempDir();
    const meet = `touch "${bin}/at.$PPID"; until [ $(ls "${bin}" | wc -l) -gt 2 ]; do sleep 0.02; done`;
    writeFileSync(join(bin, 'ps'), `#!/bin/sh\n${meet}\nexec ${findOnPath('ps')} "$@"\n`, { mode: 0o755 });
    const both = [1, 2].map(() => launch({ ...env, PATH: `${bin}:${env.PATH}` }));
    await waitFor(() => both.every((one) => !one.running() || one.log().includes(' is ready')));

    server = both.find((one) => one.running())!;
    expect(both.filter((one) => one !== server).map((one) => one.log())).toEqual([
      expect.stringMatching(`^Another Forkless \\(process ${server?.pid}\\) is using .*\n$`),
    ]);
    token = tokenIn(server.log());
  });

  it('does not get a new secret from a part that restarts after the old one is lost', async () => {
    renameSync(inFolder('secret'), inFolder('backup'));
    const api = descendantsOf(server.pid).find(({ command }) => command.includes('apps/api/'))!;
    process.kill(api.pid, 'SIGKILL');
    await waitFor(() => fetch(`http://127.0.0.1:${env.FORKLESS_PORT}/healthz`));
    expect(existsSync(inFolder('secret'))).toBe(false);
    expect((await hello(env, token)).files).toHaveProperty(['main.tf']);
  });

  it('refuses to start without its secret, and makes no other', async () => {
    await server.stop();
    for (const part of [[], ['dashboard']]) {
      const { code, output } = await forkless(env, 'serve', ...part);
      expect(output).toContain(`${inFolder('secret')} is missing`);
      expect([code, existsSync(inFolder('secret'))]).toEqual([1, false]);
    }
  });

  it('serves again after the cure that the refusal names', async () => {
    succeeded(await forkless(env, 'admin', 'rotate-key', '--force'));
    expect(readFileSync(inFolder('secret'))).not.toEqual(readFileSync(inFolder('backup')));
    server = await serve(env);
    expect((await hello(env, token)).files).toHaveProperty(['main.tf']);
    await server.stop();
  });

  it("refuses to start without the database's password, and makes no other", async () => {
    rmSync(inFolder('database-password'));
    const { code, output } = await forkless(env, 'serve');
    expect(output).toContain(`${inFolder('database-password')} is missing`);
    expect([code, existsSync(inFolder('database-password'))]).toEqual([1, false]);
  });
});
