import { getPreview, listModuleVersions, previewRules, startPreview } from '@forkless/contracts';
import { gitUpstream } from '@forkless/testing';
import { refusalText } from '../fixtures/policy-data';
import { testApi } from '../fixtures/test-api';

const params = { ns: 'acme', name: 'db', provider: 'aws', version: '1.0.0', id: 'any' };
const upstream = () => gitUpstream({ 'acme/db/aws': { '1.0.0': { 'main.tf': '' } } }).url;

it('asks for sign-in when the operator has closed the public preview', async () => {
  const t = await testApi({ FORKLESS_UPSTREAM: upstream(), FORKLESS_PUBLIC_PREVIEW: 'false' });
  const body = { module: 'acme/db/aws' };
  for (const route of [previewRules, startPreview, getPreview, listModuleVersions]) {
    expect(await refusalText(t.client()(route, { params, body: route.body && body }))).toMatch(
      /^401 .*Sign in/,
    );
  }
  expect(await (await t.createUser()).api(listModuleVersions, { params })).toMatchObject({
    latest: '1.0.0',
  });
});

it('limits how many previews an address starts', async () => {
  const t = await testApi({ FORKLESS_UPSTREAM: upstream(), FORKLESS_PREVIEWS_PER_MINUTE: '1' });
  const preview = () => refusalText(t.client()(previewRules, { params, query: { framework: 'soc3' } }));
  expect(await preview()).toMatch(/^400 framework: Unknown framework 'soc3'\. Did you mean 'soc2'/);
  expect(await preview()).toMatch(/^429 .*limit of 1 previews a minute/);
});
