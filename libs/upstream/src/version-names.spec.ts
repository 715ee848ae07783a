import { net, open, serve, tarGz } from './fixtures/helpers';
import { byVersion } from './version-names';

test.each([
  [['v1.0', '1.1'], { '1.0.0': 'v1.0', '1.1.0': '1.1' }],
  [['1.0.0', 'v1.0', 'v1'], { '1.0.0': '1.0.0' }],
  [['v1.0', 'v1'], { '1.0.0': 'v1.0' }],
  [['v1', 'v1.4.2'], { '1.4.2': 'v1.4.2' }],
  [['v1', 'v1.4'], { '1.4.0': 'v1.4' }],
  [['v2', 'v2.0.0-rc.1'], { '2.0.0-rc.1': 'v2.0.0-rc.1' }],
  [['1', 'v2.1.0', 'v3'], { '1.0.0': '1', '2.1.0': 'v2.1.0', '3.0.0': 'v3' }],
  [['1', '2'], { '1.0.0': '1', '2.0.0': '2' }],
  [['v1.0.0', '42', 'v20240101', '1.01', 'v2.0-rc'], { '1.0.0': 'v1.0.0' }],
])('%j are the versions %j', async (names, expected) => {
  expect(Object.fromEntries(await byVersion(names))).toEqual(expected);
});

test.each(['v1.0', '1.0', '1.0.0'])(
  'a registry that lists v1.0 may keep its download under %s',
  async (name) => {
    const answers = {
      '/.well-known/terraform.json': '{"modules.v1": "/m"}',
      '/m/acme/net/aws/versions': '{"modules": [{"versions": [{"version": "v1.0"}]}]}',
      [`/m/acme/net/aws/${name}/download`]: '{"location": "/a.tar.gz"}',
      '/a.tar.gz': tarGz([{ path: 'main.tf' }]),
    };
    const { url } = await serve(({ url = '' }, response) =>
      response.writeHead(answers[url] ? 200 : 404).end(answers[url]),
    );
    expect([...(await open(url).fetchPackage(net, '1.0.0')).files.keys()]).toEqual(['main.tf']);
  },
);
