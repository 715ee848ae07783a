import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  clients,
  gitUpstream,
  run,
  startForkless,
  succeeded,
  tempDir,
  toolPath,
  workspace,
  writeFiles,
} from '@forkless/testing';
import { commandLine, RULE, step } from './fixtures/command-line';

// Terragrunt does its own discovery, always over HTTPS, and reads no `host` block.
async function certificate() {
  const dir = tempDir();
  const args =
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';
  succeeded(await run(toolPath('openssl'), args.split(' '), { cwd: dir }));
  return { cert: join(dir, 'cert.pem'), key: join(dir, 'key.pem') };
}

it("serves Terragrunt's tfr:// source under the Baseline, after `forkless login`, and ejects it", async () => {
  const { cert, key } = await certificate();
  const upstream = gitUpstream({
    'acme/steps/null': { '1.0.0': { 'main.tf': step('one'), 'modules/two/main.tf': step('two') } },
  });
  const forkless = await startForkless({
    env: { FORKLESS_UPSTREAM: upstream.url, FORKLESS_TLS_CERT_FILE: cert, FORKLESS_TLS_KEY_FILE: key },
  });
  const address = `127.0.0.1:${forkless.env['FORKLESS_PORT']}`;
  const { token } = await forkless.createOrg('acme');
  const cli = commandLine(writeFiles(tempDir(), { 'baseline.yaml': `rules: [{ rule: ${RULE} }]` }), {
    NODE_EXTRA_CA_CERTS: cert,
  });
  succeeded(await cli.run('login', `https://${address}`, '--token', token));
  succeeded(await cli.run('baseline', 'push'));
  succeeded(await cli.run('baseline', 'enforce'));

  for (const [client, subdir, name] of [
    [clients[0], '', 'one'],
    [clients[1], '//modules/two', 'two'],
  ] as const) {
    const files = {
      'terragrunt.hcl': `terraform {\n  source = "tfr:///acme/steps/null${subdir}?version=1.0.0"\n}\n`,
    };
    const { dir, env } = workspace(client, {
      files,
      env: { HOME: cli.env.HOME, SSL_CERT_FILE: cert, TG_TF_PATH: toolPath(client) },
    });
    succeeded(await cli.run('adopt', dir, '--host', address, '--write'));

    const plan = async () =>
      succeeded(
        await run(toolPath('terragrunt'), ['plan', '--non-interactive', '--no-color'], { cwd: dir, env }),
      ).output;
    expect(await plan()).toContain(`terraform_data.${name} will be created`);
    const cached = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('main.tf'),
    );
    expect(cached).toHaveLength(2);
    for (const path of cached) expect(readFileSync(join(dir, path), 'utf8')).not.toContain('provisioner');

    expect(await cli.json('eject', dir, '--write')).toMatchObject({ written: true, warnings: [] });
    expect(await plan()).toContain(`terraform_data.${name} will be created`);
  }
});
