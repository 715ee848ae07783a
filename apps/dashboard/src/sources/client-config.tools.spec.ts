import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { clients, onCleanUp, run, tempDir, toolPath, workspace, writeFiles } from '@forkless/testing';
import { ciLines } from './client-config';

const hostname = 'my-org.forkless.localhost';
let address: string;
let sent: Record<string, string>;

beforeAll(async () => {
  const server = createServer(({ url, headers: { authorization = '' } }, response) => {
    const [scheme, secret = ''] = authorization.split(' ');
    if (url.includes('terraform-get')) sent.url = atob(secret).split(':')[1];
    else if (scheme === 'Bearer') sent.registry = secret;
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close());
  address = `127.0.0.1:${server.address().port}`;
});

/** Runs the lines for CI against a server that only notes which token came in each source form. */
async function runJob(client, homeFiles, env = () => ({})) {
  sent = {};
  const url = `http://${address}/_/my-org`;
  const ws = workspace(client, {
    files: {
      'main.tf': `module "a" { source = "${hostname}/a/b/c" }\nmodule "b" { source = "${url}/a/b/c" }\n`,
    },
  });
  const HOME = writeFiles(tempDir(), homeFiles);
  const lines = ciLines({ hostname, url, modules_url: `${url}/v1/modules/` });
  const result = await run('sh', ['-ec', `terraform() { "${toolPath(client)}" "$@"; }\n${lines}`], {
    cwd: ws.dir,
    env: { ...ws.env, HOME, FORKLESS_TOKEN: 'new', ...env(HOME) },
  });
  return { ...result, path: (name) => join(HOME, name) };
}

const oldCredentials = `credentials "${hostname}" { token = "old" }\n`;
const oldNetrc = () => `machine ${address} login forkless password old\ndefault login me password a\\b`;

describe.each(clients)('after the lines for CI, %s sends the new token', (client) => {
  it('from an empty home, where only the user can read it', async () => {
    const { path } = await runJob(client, {});
    expect(sent).toEqual({ registry: 'new', url: 'new' });
    expect(statSync(path('.netrc')).mode & 0o777).toBe(0o600);
  });

  it('where older ones lie, which all stay', async () => {
    const { path } = await runJob(client, {
      '.terraformrc': `${oldCredentials}# no line end`,
      '.terraform.d/forkless.tfrc': oldCredentials,
      '.netrc': oldNetrc(),
    });
    expect(sent).toEqual({ registry: 'new', url: 'new' });
    expect(readFileSync(path('.netrc'), 'utf8')).toContain(oldNetrc());
    expect(readFileSync(path('.terraformrc'), 'utf8')).toContain(oldCredentials);
  });

  it('where variables name the files', async () => {
    await runJob(client, { 'ci rc': oldCredentials, 'ci netrc': oldNetrc() }, (home) => ({
      TF_CLI_CONFIG_FILE: join(home, 'ci rc'),
      NETRC: join(home, 'ci netrc'),
    }));
    expect(sent).toEqual({ registry: 'new', url: 'new' });
  });
});

it('stops a job without the secret, whose line would break .netrc', async () => {
  const { output, path } = await runJob('tofu', { '.netrc': oldNetrc() }, () => ({ FORKLESS_TOKEN: '' }));
  expect(output).toContain('FORKLESS_TOKEN');
  expect(readFileSync(path('.netrc'), 'utf8')).toBe(oldNetrc());
});
