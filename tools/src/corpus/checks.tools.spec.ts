import { gitUpstream, testSettings } from '@forkless/testing';
import { findBuiltInRule } from '@forkless/catalog';
import { localPolicy } from '@forkless/pipeline';
import { openUpstream } from '@forkless/upstream';
import { buildSubject } from './build-subject';
import { checkFiles } from './check-files';
import { checkFormat } from './check-format';
import { checkValidate } from './check-validate';
import { largestRuleSet } from './largest-rule-set';
import { serveNestedModules } from './nested-registry';
import type { BuiltSubject } from './patched-module';
import { Tally } from './tally';

const main =
  'resource "terraform_data" "this" {\n  provisioner "local-exec" {\n    command = "true"\n  }\n}\n';
const variables = 'variable "size" {\n  type = number\n}\n';

describe('the corpus checks', () => {
  let subject: BuiltSubject;
  let cliConfig: string;
  let log: jest.SpyInstance;

  beforeAll(async () => {
    const { url } = gitUpstream({
      'acme/app/null': {
        '1.0.0': {
          'main.tf': main,
          'variables.tf': variables,
          'label.tf': 'module "label" {\n  source  = "acme/label/null"\n  version = "~> 2.0"\n}\n',
          'modules/broken/main.tf': 'output "x" {\n  value = var.undeclared\n}\n',
          'modules/exotic/main.tf': 'resource "exotic_thing" "this" {}\n',
        },
      },
      'acme/label/null': { '2.1.0': { 'main.tf': main } },
    });
    const upstream = openUpstream(testSettings({ FORKLESS_UPSTREAM: url }));
    const policy = localPolicy({ rules: [{ definition: findBuiltInRule('provisioner_remove_blocks')! }] });
    subject = await buildSubject(upstream, 'acme/app/null', '1.0.0', policy);
    cliConfig = await serveNestedModules(upstream, [subject]);
  });
  beforeEach(() => (log = jest.spyOn(console, 'log').mockReturnValue()));
  afterEach(() => log.mockRestore());

  async function check(path?: string, text = '', dirs = ['.']) {
    const after = new Map(subject.after);
    if (path) after.set(path, { content: Buffer.from(text), executable: false });
    const tally = new Tally();
    await checkFiles({ ...subject, after }, new Set(['label.tf']), tally);
    await checkFormat({ ...subject, after }, tally);
    await checkValidate({ client: 'terraform', cliConfig }, [{ ...subject, after, dirs }], tally);
    return tally;
  }

  it('pass a sound build, and set apart what the upstream cannot validate', async () => {
    const tally = await check(undefined, '', [...subject.dirs]);
    expect(tally.faults).toBe(0);
    expect(Object.fromEntries(tally.counts)).toMatchObject({
      'directories valid under terraform': 1,
      'directories whose upstream fails under terraform': 1,
      'directories that lack a provider under terraform': 1,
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
