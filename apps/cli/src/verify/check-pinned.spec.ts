import { join } from 'node:path';
import { parseAddress } from '@forkless/model';
import { buildPackage, localPolicy, upstreamModules } from '@forkless/pipeline';
import { gitUpstream, writeFiles } from '@forkless/testing';
import { openUpstream } from '@forkless/upstream';
import { Configuration } from '../check/configuration';
import {
  call,
  configuration,
  HOST,
  MODULES,
  NET,
  step,
  unpatched,
  withRule,
} from '../sources/fixtures/installed';
import { inspect } from './inspect';

const repository = {
  'modules/app/main.tf': `${call('db', '../db')}output "here" {\n  value = path.module\n}\n`,
  'modules/db/main.tf': step + call('far', 'git::https://example.com/far'),
  'README.md': '',
};
const location = `file://${gitUpstream({ 'corp/all/git': { '1.0.0': repository } }).dir}/corp/all/git`;
const SOURCE = `git::${location}//modules/app?ref=1.0.0`;

async function wrapper(policy = localPolicy({})) {
  const url = `git+${location}//modules/{name}`;
  const built = await buildPackage({
    source: {
      files: unpatched({ 'main.tf': call('app', SOURCE) }),
      date: '2024-05-06T07:08:09.000Z',
      commit: null,
    },
    module: parseAddress('acme/net/aws'),
    version: '1.0.0',
    policy,
    organization: 'acme',
    host: HOST,
    controlsUrl: '',
    modules: upstreamModules(openUpstream({ upstream: url, privateNetworks: [], localUpstreamDirs: [] }), {
      url,
    }),
  });
  if (!built.ok) throw built.refusal;
  return { Key: 'm', Source: NET, files: built.files };
}

it('holds a git call that stayed in place, and what it uses around it, to the hashes of its caller', async () => {
  const { dir } = configuration({ 'main.tf': call('m', NET) }, [
    await wrapper(),
    { Key: 'm.app', Source: SOURCE, Dir: `${MODULES}/m.app/modules/app`, files: unpatched(repository) },
    { Key: 'm.app.db', Source: '../db', Dir: `${MODULES}/m.app/modules/db` },
    { Key: 'm.app.db.far', Source: 'git::https://example.com/far', files: unpatched({ 'main.tf': '' }) },
  ]);
  const findings = async () => (await inspect(dir, undefined, {})).calls.map((each) => each.findings);
  expect(await findings()).toMatchObject([
    [],
    [],
    [{ message: expect.stringContaining('from example.com') }],
  ]);

  writeFiles(join(dir, MODULES, 'm.app/modules'), {
    'db/a_override.tf': '',
    'db/main.tf': `${repository['modules/db/main.tf']}\n`,
  });
  expect((await findings())[1]).toMatchObject([
    { code: 'override_added' },
    { code: 'file_edited', path: 'modules/db/main.tf' },
  ]);
});

it('lets check tell a sibling by its own address', async () => {
  const { dir } = configuration({ 'main.tf': call('m', NET) }, [await wrapper(withRule())]);
  const sources = {
    m: NET,
    'm.app': './forkless_modules/default/app/aws',
    'm.app.db': '../../../_surroundings/default/app/aws/modules/db',
  };
  const calls = new Map(Object.entries(sources).map(([key, source]) => [key, { source }]));
  expect(new Configuration(dir, { calls } as never).originOf('m.app.db').modules).toEqual([
    'acme/net/aws',
    'default/app/aws',
    'default/db/aws',
  ]);
});
