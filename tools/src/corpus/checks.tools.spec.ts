import { gitUpstream, tempDir, testSettings } from '@forkless/testing';
import { findBuiltInRule } from '@forkless/catalog';
import { localPolicy } from '@forkless/pipeline';
import { openUpstream, type Upstream } from '@forkless/upstream';
import { buildSubject } from './build-subject';
import { checkFiles } from './check-files';
import { checkFormat } from './check-format';
import { largestRuleSet } from './largest-rule-set';
import type { BuiltSubject } from './patched-module';
import { rememberingUpstream } from './remembering-upstream';
import { Tally } from './tally';
import { checkValidate } from './validate/check-validate';

const main =
  'resource "terraform_data" "this" {\n  provisioner "local-exec" {\n    command = "true"\n  }\n}\n';
const variables = 'variable "size" {\n  type = number\n}\n';
const example = (source: string): string => `module "app" {\n  source = "${source}"\n  size   = 1\n}\n`;

describe('the corpus checks', () => {
  let subject: BuiltSubject;
  let upstream: Upstream;
  let cacheDir: string;
  let log: jest.SpyInstance;

  beforeAll(async () => {
    const { url } = gitUpstream({
      'acme/app/null': {
        '1.0.0': {
          'main.tf': main,
          'variables.tf': variables,
          'label.tf': 'module "label" {\n  source  = "acme/label/null"\n  version = "~> 2.0"\n}\n',
          'modules/broken/main.tf': 'output "x" {\n  value = var.undeclared\n}\n',
          'examples/by-path/main.tf': example('../..'),
          'examples/by-address/main.tf': example('acme/app/null'),
          'examples/by-url/main.tf': example('github.com/acme/terraform-null-app?ref=v0.1.0'),
          'examples/foreign/main.tf': example('other/app/null'),
          'modules/exotic/main.tf': 'resource "exotic_thing" "this" {}\n',
        },
      },
      'acme/label/null': { '2.1.0': { 'main.tf': main } },
    });
    upstream = rememberingUpstream(openUpstream(testSettings({ FORKLESS_UPSTREAM: url })));
    const policy = localPolicy({ rules: [{ definition: findBuiltInRule('provisioner_remove_blocks')! }] });
    subject = await buildSubject(upstream, 'acme/app/null', '1.0.0', policy);
    cacheDir = tempDir();
  });
  beforeEach(() => (log = jest.spyOn(console, 'log').mockReturnValue()));
  afterEach(() => log.mockRestore());

  async function check(path?: string, text = '') {
    const after = new Map(subject.after);
    if (path) after.set(path, { content: Buffer.from(text), executable: false });
    const tally = new Tally();
    await checkFiles({ ...subject, after }, new Set(['label.tf']), tally);
    await checkFormat({ ...subject, after }, tally);
    await checkValidate(
      { upstream, clients: ['terraform'], providers: [], cacheDir },
      [{ ...subject, after }],
      tally,
    );
    return tally;
  }

  it('pass a sound build, and set apart what the upstream cannot validate', async () => {
    const tally = await check();
    expect(tally.faults).toBe(0);
    expect(Object.fromEntries(tally.counts)).toMatchObject({
      'modules patched and valid under terraform': 1,
      'modules whose upstream fails under terraform': 1,
      'modules that lack a provider under terraform': 1,
      'examples patched and valid under terraform': 3,
      'examples that call a module outside the corpus': 1,
    });

    log.mockClear();
    expect((await check()).counts).toEqual(tally.counts);
    expect(log).not.toHaveBeenCalledWith(expect.stringContaining('terraform validate:'));
  });

  it('give the patched module to each example, however it names it', async () => {
    await check('variables.tf', `${variables}\nvariable "extra" {}\n`);
    for (const name of ['by-path', 'by-address', 'by-url']) {
      expect(log).toHaveBeenCalledWith(
        expect.stringMatching(`FAULT.*examples/${name}/main.tf.*"extra" is required`),
      );
    }
  });

  describe('of several builds', () => {
    const echo = (value: string, more = '') =>
      `variable "given" {\n  default = ""\n}\nlocals {\n  echo = ${value}\n}\noutput "echo" {\n  value = local.echo\n}\n${more}`;
    const loop = 'module "app" {\n  source = "../.."\n  given  = module.app.echo\n}\n';
    const files = (text: string) =>
      new Map(
        Object.entries({ 'main.tf': text, 'examples/loop/main.tf': loop }).map(([path, content]) => [
          path,
          { content: Buffer.from(content), executable: false },
        ]),
      );

    async function checkBuilds(...texts: string[]) {
      const tally = new Tally();
      const base = { ...subject, source: files(echo('""')), dirs: ['.'] };
      const builds = texts.map((text, index) => ({ ...base, after: files(text), label: `build ${index}` }));
      await checkValidate({ upstream, clients: ['terraform'], providers: [], cacheDir }, builds, tally);
      return tally;
    }

    it("validate each one's own code, and an example once where they depend alike", async () => {
      expect(Object.fromEntries((await checkBuilds(echo('"a"'), echo('"b"'))).counts)).toEqual({
        'modules patched and valid under terraform': 2,
        'examples patched and valid under terraform': 1,
        'calls that those cover under terraform': 1,
      });
    });

    it.each([
      ['Cycle', echo('var.given')],
      [
        'undeclared',
        echo(
          '"b"',
          'check "a" {\n  assert {\n    condition = var.other\n    error_message = "No."\n  }\n}\n',
        ),
      ],
    ])('find the one with the error %s', async (error, text) => {
      expect((await checkBuilds(echo('"a"'), text, echo('"c"'))).faults).toBeGreaterThan(0);
      expect(log).toHaveBeenCalledWith(expect.stringContaining(error));
    });
  });

  it.each([
    ['variables.tf', `${variables}# more\n`, 'changed, though nothing names it'],
    ['label.tf', 'locals {}\n', 'changed, though nothing names it'],
    ['main.tf', 'variable "extra" {\n  default = 1\n}\n', 'changes variable.extra'],
    ['main.tf', 'locals {\na=1\n}\n', 'is no longer fmt-clean'],
    ['main.tf', 'resource "terraform_data" "this" {\n  tags = {}\n}\n', 'Unsupported argument'],
  ])('find that %s as %j is wrong: %s', async (path, text, fault) => {
    expect((await check(path, text)).faults).toBe(1);
    expect(log).toHaveBeenCalledWith(expect.stringContaining(fault));
  });
});

it('the largest rule set gives up one rule for several that contradict it', () => {
  const ids = largestRuleSet().map(({ definition }) => definition.id);
  expect(ids).toContain('lifecycle_prevent_destroy_data');
  expect(ids).not.toContain('lifecycle_allow_destroy');
});
