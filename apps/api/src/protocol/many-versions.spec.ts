import { once } from 'node:events';
import { createServer } from 'node:http';
import { enforceBaseline, putBaselineDraft } from '@forkless/contracts';
import { freePort, onCleanUp } from '@forkless/testing';
import SemVer from 'semver/classes/semver.js';
import { testApi } from '../fixtures/test-api';

const COUNT = 60_000;
const versionAt = (n: number) => `${Math.floor(n / 10_000)}.${Math.floor(n / 100) % 100}.${n % 100}`;

async function upstreamOf(versions: string[]) {
  const list = JSON.stringify({ modules: [{ versions: versions.map((version) => ({ version })) }] });
  const server = createServer(({ url }, response) =>
    response.end(url!.endsWith('/versions') ? list : '{"modules.v1": "/v1/modules/"}'),
  );
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${port}`;
}

// One thread answers every tenant. Parsing versions is what kept it busy, so that is counted, and not the time.
it('answers about 60,000 versions without parsing them over and over', async () => {
  const shuffled = Array.from({ length: COUNT }, (_, n) => versionAt((n * 7919) % COUNT));
  const t = await testApi({ FORKLESS_UPSTREAM: await upstreamOf(shuffled) });
  const { api, params, token } = await t.createOrg();
  const allowed_modules = [{ module: 'acme/*/*', versions: '>= 1.0, < 5.0' }];
  await api(putBaselineDraft, { params, body: { rules: [], allowed_modules } });
  await api(enforceBaseline, { params, body: {} });
  const get = (path: string) => fetch(t.url + path, { headers: { authorization: `Bearer ${token}` } });

  let parsed = 0;
  const { format } = SemVer.prototype;
  SemVer.prototype.format = function () {
    parsed++;
    return format.call(this);
  };
  onCleanUp(() => (SemVer.prototype.format = format));

  const { modules } = await (await get('/v1/modules/acme/net/aws/versions')).json();
  const expected = Array.from({ length: 40_000 }, (_, n) => versionAt(49_999 - n));
  expect(modules[0].versions.map(({ version }) => version).join()).toBe(expected.join());
  expect(await (await get('/v1/modules/acme/net/aws/2.3.100/download')).text()).toContain(
    'The nearest is 2.3.99, and the latest is 5.99.99.',
  );
  expect(parsed).toBeLessThan(COUNT);
});
