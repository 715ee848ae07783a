import { call, configuration, step, unpatched } from '../sources/fixtures/installed';
import { inspect } from './inspect';

const NET = 'git::https://github.com/acme/terraform-aws-net.git';
const files = unpatched({ 'main.tf': step });

async function adviceIn({ dir }: { dir: string }): Promise<string[]> {
  const { calls } = await inspect(dir, { keys: { keys: [] }, org: 'acme' }, {});
  return calls.map(({ findings }) => findings[0].message);
}

it.each([
  ['acme/net/aws', 'forkless adopt'],
  [`${NET}?ref=v1.0.0`, 'forkless adopt'],
  [`${NET}?ref=main`, 'Its ref "main" is a branch'],
  ['git::https://example.com/net.git?ref=v1.0.0', 'give a namespace such an upstream'],
  ['s3::https://example.com/net.zip', 'forkless publish'],
  ['app.terraform.io/acme/net/aws', 'make it the upstream of the namespace acme'],
])('for %s, advises adopt only if that takes it', async (source, advice) => {
  const project = configuration({ 'main.tf': call('m', source) }, [{ Key: 'm', Source: source, files }]);
  const [message] = await adviceIn(project);
  const { changed } = await project.json('adopt', '--host', 'acme.example.com');
  expect(message).toContain(advice);
  expect(message.includes('forkless adopt')).toBe(changed.length > 0);
});

it('does not advise adopt for a computed source, or a call inside another package', async () => {
  const project = configuration({ 'main.tf': 'module "m" {\n  source = var.source\n}\n' }, [
    { Key: 'm', Source: 'acme/net/aws', files: unpatched({ 'main.tf': call('inner', 'acme/kms/aws') }) },
    { Key: 'm.inner', Source: 'acme/kms/aws', files },
  ]);
  expect(await adviceIn(project)).toEqual([
    expect.stringContaining('call it on your Forkless host'),
    expect.stringContaining('Its call is in module.m'),
  ]);
});

it('names the folder of a local module that lies outside the configuration', async () => {
  const own = { 'prod/main.tf': call('app', '../app'), 'app/main.tf': call('m', 'acme/net/aws') };
  const installs = [
    { Key: 'app', Source: '../app', Dir: '../app' },
    { Key: 'app.m', Source: 'acme/net/aws', files },
  ];
  expect(await adviceIn(configuration(own, installs, 'prod'))).toEqual([
    expect.stringMatching(/forkless adopt \S*\/app --host/),
  ]);
});
