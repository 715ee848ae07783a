import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@forkless/testing';
import { ciLines } from './client-config';

const host = {
  hostname: 'my-org.modules.example',
  url: 'https://modules.example:8443/_/my-org',
  modules_url: 'https://modules.example:8443/_/my-org/v1/modules/',
};

describe('the lines for CI', () => {
  function runJob(target) {
    const HOME = tempDir();
    const script = `terraform() { env; }\n${ciLines(target)}`;
    const env = execFileSync('sh', ['-c', script], {
      env: { PATH: process.env.PATH, HOME, FORKLESS_TOKEN: 'secret' },
      encoding: 'utf8',
    });
    return { env, file: (name) => readFileSync(join(HOME, name), 'utf8') };
  }

  it('give the token to both source forms', () => {
    const { env, file } = runJob(host);
    expect(env).toContain('TF_TOKEN_my__org_modules_example=secret');
    expect(file('.terraformrc')).toContain(host.modules_url);
    expect(file('.netrc')).toBe('machine modules.example:8443 login forkless password secret\n');
  });
});
