import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { contentDigest } from '@forkless/artifact';
import { CLOSED_URL, writeFiles } from '@forkless/testing';
import { call, configuration, HOST, MODULES, step, unpatched } from '../../sources/fixtures/installed';
import { cachedPackage } from '../../sources/terragrunt-cache';
import { readConfiguration } from '../configuration';
import { planConfiguration } from '../plan-adoption';
import { gitCalls, type Release } from './git-calls';
import { mainProvider } from './main-provider';

const NET = 'github.com/acme/terraform-aws-net';
const ADOPTED = `${HOST}/acme/net/aws`;
const hashed = (text: string) => createHash('sha1').update(text).digest('base64url');
const unit = (source: string) => `terraform {\n  source = "${source}"\n}\n`;
const adopt = async (files: Record<string, string>, ...args: string[]) => {
  const { json, read } = configuration(files, []);
  return { read, ...(await json('adopt', '--host', HOST, '--write', ...args)) };
};

describe('without a server', () => {
  it.each([
    [`${NET}?ref=v1.2.3`, [], call('m', ADOPTED, '1.2.3')],
    [
      `${NET}/modules/x?ref=v1.2`,
      ['--ruleset', 'r'],
      call('m', `${HOST}/acme--r/net/aws//modules/x`, '1.2.0'),
    ],
    [`https://${NET}/archive/refs/tags/v1.2.3.zip//*/x`, [], call('m', `${ADOPTED}//x`, '1.2.3')],
    [
      `${NET}//x?ref=1.2.3%2Bb`,
      ['--url-form', '--ruleset', 'r'],
      call('m', `https://${ADOPTED}//x?version=1.2.3%2Bb&ruleset=r`),
    ],
  ])('takes %s with %j, and says that it could not check', async (source, args, after) => {
    const { changed, read } = await adopt({ 'main.tf': call('m', source) }, ...args);
    expect(read('main.tf')).toBe(after);
    expect(changed[0].warnings[0]).toContain('by its name alone');
  });

  it('writes the version in JSON, in a block of one line, and for Terragrunt', async () => {
    const source = `git@github.com:acme/terraform-aws-net.git//x?ref=v1.2.3`;
    const { read } = await adopt({
      'a.tf.json': JSON.stringify({ module: { a: { source } } }),
      'b.tf': `module "b" { source = "${source}" }\r\n`,
      'unit/terragrunt.hcl': unit(source),
    });
    expect(JSON.parse(read('a.tf.json')).module.a).toEqual({ source: `${ADOPTED}//x`, version: '1.2.3' });
    expect(read('b.tf')).toMatch(/\{\r\n +source += "acme.*\/\/x"\r\n +version = "1.2.3"\r\n\}/);
    expect(read('unit/terragrunt.hcl')).toBe(unit(`tfr://${ADOPTED}//x?version=1.2.3`));
  });

  it.each([
    [NET, 'default branch', 'Set ?ref='],
    [`${NET}?ref=main`, '"main" is a branch', 'Set ?ref='],
    [`${NET}?ref=1234567`, 'is a commit', 'Set ?ref='],
    [`${NET}?ref=v1`, 'may follow the newest release', 'full tag'],
    [`https://${NET}/archive/main.zip//*`, 'archive of no release', "release's tag"],
    ['github.com/a--b/terraform-aws-net?ref=v1.0.0', 'as a ruleset', 'another namespace'],
    [
      'git::https://example.com/acme/terraform-aws-net?ref=v1.0.0',
      'not in the public registry',
      '--registry',
    ],
    ['s3::https://example.com/net.zip', 'not in the public registry', 'forkless publish'],
  ])('leaves %s, with a reason and a cure', async (source, reason, cure) => {
    expect(await adopt({ 'main.tf': call('m', source) })).toMatchObject({
      written: false,
      left: [{ reason: expect.stringContaining(reason), cure: expect.stringContaining(cure) }],
    });
  });

  it('adds no version to a call whose source is overridden', async () => {
    const files = { 'main.tf': call('m', `${NET}?ref=v1.0.0`), 'dev_override.tf': call('m', '../net') };
    expect((await adopt(files)).left).toMatchObject([{ reason: expect.stringContaining('dev_override.tf') }]);
    expect((await adopt(files, '--url-form')).written).toBe(true);
  });

  it('leaves git sources to --undo and --from', async () => {
    for (const args of [['--undo'], ['--from', 'soc2.example.com']])
      expect((await adopt({ 'main.tf': call('m', `${NET}?ref=v1.0.0`) }, ...args)).changed).toEqual([]);
  });

  it("drops a source's token unseen", async () => {
    const answer = await adopt({ 'main.tf': call('m', `git::https://s3cret@${NET}?ref=v1.0.0`) });
    expect(JSON.stringify(answer) + answer.read('main.tf')).not.toContain('s3cret');
    expect(answer.changed[0].warnings[0]).toContain('revoke it');
  });

  it("leaves a Terragrunt unit whose state lies in its cache, but not for the backend's note", async () => {
    const { dir, json } = configuration({ 'terragrunt.hcl': unit(`${NET}?ref=v1.0.0`) }, []);
    const cache = join(dir, '.terragrunt-cache', hashed(dir), 'source');
    writeFiles(cache, { '.terraform/terraform.tfstate': '{}' });
    expect((await json('adopt', '--host', HOST)).changed).toHaveLength(1);
    writeFiles(cache, { 'terraform.tfstate': '{}' });
    expect((await json('adopt', '--host', HOST)).left[0].reason).toContain('Terragrunt leaves behind');
  });
});

it("finds Terragrunt's clone of a short form, in the folder that Terragrunt names", () => {
  const { dir } = configuration({}, []);
  const root = join(dir, '.terragrunt-cache', hashed(dir), '3t8bt4ZDJ03wqGdRb8HfxtNB7dA');
  writeFiles(root, { '.terragrunt-source-version': hashed('ref=v4.2.0') });
  expect(cachedPackage(dir, 'github.com/terraform-aws-modules/terraform-aws-kms?ref=v4.2.0')).toMatchObject({
    root,
  });
});

it('leaves git sources when the server does not answer, and takes the others', async () => {
  const files = { 'main.tf': call('git', `${NET}?ref=v1.0.0`) + call('listed', 'acme/net/aws') };
  expect(await adopt(files, '--registry', CLOSED_URL)).toMatchObject({
    code: 0,
    changed: [{ name: 'listed' }],
    left: [{ name: 'git', cure: expect.stringContaining('Cannot reach') }],
  });
});

describe("with the server's answer", () => {
  const SOURCE = 'git::https://h.io/all.git//modules/net?ref=net/v1.0.0';
  const served = { 'main.tf': step };
  const project = (installed?: string, own = '') =>
    configuration(
      { 'main.tf': call('m', SOURCE) + own },
      installed === undefined
        ? []
        : [
            {
              Key: 'm',
              Source: SOURCE,
              Dir: `${MODULES}/m/modules/net`,
              files: unpatched({ 'modules/net/main.tf': installed }),
            },
          ],
    );
  function outcome(installed: string | undefined, more: Partial<Release> = {}) {
    const release = {
      ...{ version: '1.0.0', folder: 'modules/net', subdir: '.', commit: null, doubt: null },
      ...{ upstream_digest: contentDigest(unpatched(served)), nested_path_module: false, ...more },
    };
    const answers = new Map([[SOURCE, { module: 'corp/net/aws', release, refusal: null, fromServer: true }]]);
    const { changed, left } = planConfiguration(
      readConfiguration(project(installed).dir),
      { host: HOST },
      undefined,
      answers,
    );
    return changed[0]?.warnings ?? left[0].reason;
  }

  it.each([null, 'other_upstream', 'floating_tag'] as const)(
    'the same code settles the doubt %s',
    (doubt) => {
      expect(outcome(step, { doubt })).toEqual([]);
    },
  );

  it('leaves other code', () => {
    expect(outcome('# older')).toContain('the tag has moved');
    expect(outcome('# older', { doubt: 'other_upstream' })).toContain(
      'upstream of corp is not this repository',
    );
  });

  it('takes a call that is not installed only if there is no doubt, and warns', () => {
    expect(outcome(undefined, { doubt: 'other_upstream' })).toContain('may be other code');
    expect(outcome(undefined, { nested_path_module: true })).toEqual(
      ['could not be compared', 'another path.module', 'calls a module that uses'].map((text) =>
        expect.stringContaining(text),
      ),
    );
  });

  it('leaves a module whose path.module reaches a resource, but not one that only reads files there', () => {
    const using = (value: string) => {
      const code = `resource "terraform_data" "a" {\n  input = ${value}\n}\n`;
      return outcome(code, { upstream_digest: contentDigest(unpatched({ 'main.tf': code })) });
    };
    expect(using('"${path.module}/a.zip"')).toContain('changes input of terraform_data.a');
    expect(using('file("${path.module}/a.txt")')).toEqual([]);
  });

  it("asks under the installed module's provider, or else its caller's", () => {
    const providerOf = (installed?: string, own?: string) =>
      mainProvider(gitCalls(readConfiguration(project(installed, own).dir)));
    expect(providerOf(`${step}resource "google_project" "p" {}\n`, 'provider "aws" {}\n')).toBe('google');
    expect([providerOf(undefined, 'provider "aws" {}\n'), providerOf(step)]).toEqual(['aws', 'generic']);
  });
});
