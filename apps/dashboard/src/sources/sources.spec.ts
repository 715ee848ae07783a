import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findAttribute, findBlocks, literalValue, parse } from '@forkless/hcl';
import { tempDir } from '@forkless/testing';
import { ciLines } from './client-config';
import { registryForm, urlForm } from './source-lines';

const host = {
  hostname: 'my-org.modules.example',
  url: 'https://modules.example:8443/_/my-org',
  modules_url: 'https://modules.example:8443/_/my-org/v1/modules/',
};
const call = { host, module: 'acme/3-tier/aws', version: '1.0.0+build' };
const sourceOf = (code) =>
  literalValue(findAttribute(findBlocks(parse(code).body, 'module')[0].body, 'source').value);

it('puts a ruleset after the namespace, and a submodule before the query', () => {
  const chosen = { ...call, ruleset: 'fixed', submodule: 'modules/db', rules: ['a', 'b'] };
  expect(sourceOf(registryForm(chosen))).toBe('my-org.modules.example/acme--fixed/3-tier/aws//modules/db');
  expect(sourceOf(urlForm(chosen))).toBe(
    `${host.url}/acme/3-tier/aws//modules/db?version=1.0.0%2Bbuild&ruleset=fixed&add_rules=a,b`,
  );
});

it("keeps a folder's name text, and gives the block a valid name", () => {
  const submodule = 'modules/"${var.x}%{if}';
  expect(sourceOf(registryForm({ ...call, submodule }))).toBe(
    `${host.hostname}/${call.module}//${submodule}`,
  );
  expect(registryForm(call)).toMatch(/^module "module_3_tier" \{/);
});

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
