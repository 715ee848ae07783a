import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Daemon,
  emptyDatabase,
  forklessBin,
  freePort,
  instanceEnv,
  onCleanUp,
  run,
  serve,
  startDaemon,
  succeeded,
  tempDir,
  testDatabase,
  toolPath,
  waitFor,
  workspace,
} from '@forkless/testing';
import { descendantsOf, killTree, stillLiving } from './fixtures/processes';

const attempt = (env, ...args) => run(process.execPath, [forklessBin, 'serve', ...args], { env });

describe('forkless serve, through its life', () => {
  let env: Record<string, string>;
  let server: Daemon;
  let token: string;

  const versions = () =>
    fetch(`http://127.0.0.1:${env.FORKLESS_PORT}/v1/modules/forkless/hello/null/versions`, {
      headers: { authorization: `Bearer ${token}` },
    });

  beforeAll(async () => {
    // Below a folder that only its owner may enter, as `mktemp -d` and root's home are.
    env = await instanceEnv({ FORKLESS_DATA_DIR: join(tempDir(), 'my data') });
    server = await serve(env);
    token = /password (\S+)'/.exec(server.log())![1];
  });

  it('is ready, dashboard and all, once it says so', async () => {
    expect((await fetch(`http://127.0.0.1:${env.FORKLESS_PORT}/readyz`)).status).toBe(200);
    expect((await fetch(`http://127.0.0.1:${env.FORKLESS_DASHBOARD_PORT}/healthz`)).status).toBe(200);
    expect(server.log()).toContain(`http://127.0.0.1:${env.FORKLESS_DASHBOARD_PORT}/set-password?token=`);
    env.FORKLESS_DASHBOARD = 'false';
  });

  it('prints lines that, pasted as they are, install a patched module with no upstream', async () => {
    const [lines] = /^netrc=[^]*^cat \.terraform.*$/m.exec(server.log())!;
    const ws = workspace('terraform');
    const PATH = `${join(toolPath('terraform'), '..')}:${ws.env.PATH}`;
    const { stdout } = succeeded(await run('sh', ['-ec', lines], { env: { ...ws.env, PATH } }));
    expect(stdout).toContain('resource "terraform_data" "greeting"');
    expect(stdout).not.toContain('provisioner "local-exec"');
  });

  it('prints a host block that works', async () => {
    const ws = workspace('tofu', {
      cliConfig: /^host "[^]*^credentials.*$/m.exec(server.log())![0],
      files: {
        'main.tf': 'module "hello" {\n  source = "registry.forkless.localhost/forkless/hello/null"\n}\n',
      },
    });
    await ws.ok('init');
    expect(readFileSync(join(ws.dir, '.terraform/modules/hello/main.tf'), 'utf8')).toContain('local-exec');
  });

  it('refuses a second instance on its data folder or its port, and runs on', async () => {
    const sameFolder = await attempt(await instanceEnv({ FORKLESS_DATA_DIR: env.FORKLESS_DATA_DIR }));
    expect(sameFolder).toMatchObject({
      code: 1,
      output: expect.stringContaining(`Another Forkless (process ${server.pid})`),
    });
    const samePort = await attempt(
      await instanceEnv({ FORKLESS_PORT: env.FORKLESS_PORT, FORKLESS_DASHBOARD: 'false' }),
    );
    expect(samePort).toMatchObject({
      code: 1,
      output: expect.stringContaining(`${env.FORKLESS_PORT} is in use`),
    });
    expect((await versions()).status).toBe(200);
  });

  it('stops everything on Ctrl-C, and starts again with its data and no second token', async () => {
    const children = descendantsOf(server.pid);
    expect(await server.stop('SIGINT')).toBe(0);
    await waitFor(() => stillLiving(children).length === 0, 5000);
    expect(existsSync(join(env.FORKLESS_DATA_DIR, 'postgres/postmaster.pid'))).toBe(false);

    server = await serve(env);
    expect(server.log()).not.toContain('token');
    expect((await versions()).status).toBe(200);
  });

  it('leaves nothing running after kill -9, and recovers', async () => {
    const children = descendantsOf(server.pid);
    await server.stop('SIGKILL');
    server = await serve(env);
    expect((await versions()).status).toBe(200);
    await waitFor(() => stillLiving(children).length === 0);
  });

  it('recovers after kill -9 of every process, Postgres included', async () => {
    killTree(server.pid);
    await server.stop('SIGKILL');
    server = await serve(env);
    expect((await versions()).status).toBe(200);
  });
});

it('says at start that git is too old', async () => {
  const bin = tempDir();
  writeFileSync(join(bin, 'git'), '#!/bin/sh\necho git version 1.8.3.1\n', { mode: 0o755 });
  const env = await instanceEnv({ DATABASE_URL: await testDatabase(), PATH: `${bin}:${process.env.PATH}` });
  const worker = await serve(env, ['worker']);
  await waitFor(() => worker.log().includes('git 1.8 is too old'), 10_000);
  expect(await worker.stop()).toBe(0);
});

it('says that its disk is full, and goes on running though its log cannot be written', async () => {
  const env = await instanceEnv({
    DATABASE_URL: await testDatabase(),
    FORKLESS_SECRET: 'a secret that only tests ever use, twice over',
    FORKLESS_WORKER_PORT: String(await freePort()),
    FORKLESS_MIN_FREE_DISK_MB: '1000000000',
  });
  // With no room for files, the system refuses every write to one, as on a full disk.
  const command = [
    '-c',
    'ulimit -f 0; exec "$@" > log',
    'sh',
    process.execPath,
    forklessBin,
    'serve',
    'worker',
  ];
  const server = startDaemon('sh', command, { env, cwd: env.HOME });
  onCleanUp(() => server.running() && killTree(server.pid));
  const readyz = () =>
    fetch(`http://127.0.0.1:${env.FORKLESS_WORKER_PORT}/readyz`, { signal: AbortSignal.timeout(5000) });
  const answer = await waitFor(readyz, 30_000);
  expect([answer.status, await answer.text()]).toEqual([503, expect.stringMatching(/The disk .* is full/)]);
  expect([await server.stop(), server.log()]).toEqual([0, '']);
});

describe('forkless serve refuses to start', () => {
  it('with bad settings, naming each', async () => {
    const { code, stderr } = await attempt(
      await instanceEnv({ FORKLESS_PORT: 'eighty', FORKLESS_UPSTREAM: 'github.com' }),
    );
    expect(code).toBe(1);
    expect(stderr.trim().split('\n')).toEqual([
      'FORKLESS_PORT must be a whole number from 1 to 65535.',
      expect.stringMatching(/^FORKLESS_UPSTREAM must be a module registry's URL/),
    ]);
  });

  it('with a malformed proxy, whose password it does not print', async () => {
    const { code, output } = await attempt(await instanceEnv({ https_proxy: 'http://me:s3cret@proxy:port' }));
    expect([code, output]).toEqual([1, expect.stringMatching(/^https_proxy must be an http or https proxy/)]);
    expect(output).not.toContain('s3cret');
  });

  it("with another secret than the database's", async () => {
    const DATABASE_URL = await emptyDatabase();
    await (await serve(await instanceEnv({ DATABASE_URL }), ['worker'])).stop();
    const { code, output } = await attempt(await instanceEnv({ DATABASE_URL }), 'api');
    expect({ code, output }).toEqual({
      code: 1,
      output: expect.stringContaining('Set FORKLESS_SECRET to the same value'),
    });
  });
});
