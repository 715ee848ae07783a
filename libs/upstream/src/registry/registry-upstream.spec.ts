import { parseAddress } from '@forkless/model';
import { fakeRegistry } from '@forkless/testing';
import { loopbackAllowed, net, open, passOn, serve } from '../fixtures/helpers';
import { openTenantUpstream } from '../open-upstream';
import { unknownModule } from '../refusals';

const files = { 'main.tf': '' };
const modules = { 'acme/net/aws': { '1.0.0': files, 'v2.0.0': files, 'v3.0.0': files } };
const lastSteps = (requests: string[]) => requests.splice(0).map((request) => request.split('/').at(-1));

test('discovery is kept for each upstream, and versions are not listed to fetch one', async () => {
  const { url, requests } = await fakeRegistry(modules);
  const upstream = (credential = 'ours') => openTenantUpstream(url, credential, loopbackAllowed);
  await upstream().fetchPackage(net, '1.0.0');
  expect(lastSteps(requests)).toEqual(['terraform.json', 'download', 'module.tar.gz']);
  await upstream().listVersions(net);
  await upstream().fetchPackage(net, '2.0.0');
  expect(lastSteps(requests)).toEqual(['versions', 'download', 'module.tar.gz']);
  await upstream('theirs').listVersions(net);
  expect(lastSteps(requests)).toEqual(['terraform.json', 'versions']);
});

test.each([404, 403, 400])(
  'a version that the registry names otherwise is found after a %i',
  async (status) => {
    const { url: behind } = await fakeRegistry(modules);
    const { url } = await serve((request, response) =>
      request.url!.includes('/2.0.0/') ? response.writeHead(status).end() : passOn(behind, request, response),
    );
    expect((await open(url).fetchPackage(net, '2.0.0')).files.size).toBe(1);
  },
);

test('a registry that moves its modules is followed', async () => {
  let path = '/old/';
  const { url } = await serve((request, response) => {
    if (request.url!.endsWith('terraform.json')) response.end(JSON.stringify({ 'modules.v1': path }));
    else if (!request.url!.startsWith(path)) response.writeHead(404).end();
    else response.end('{"modules": [{"versions": [{"version": "1.0.0"}]}]}');
  });
  await open(url).listVersions(net);
  path = '/new/';
  expect((await open(url).listVersions(net)).versions).toEqual(['1.0.0']);
});

describe('a module that is not found', () => {
  test('is told with the place, and with how to add its namespace', async () => {
    const { url } = await fakeRegistry(modules, { token: 's3cret' });
    const { message } = await open(url.replace('://', '://s3cret@'))
      .listVersions(parseAddress('Other/net/aws'))
      .catch((error) => error);
    expect(message).toContain(`no module Other/net/aws at ${new URL(url).host}. `);
    expect(message).toMatch(
      /namespace other an upstream.*https:\/\/registry\.terraform\.io.*FORKLESS_UPSTREAM/,
    );
    expect(message).not.toContain('s3cret');
  });

  test.each([
    ['https://me:s3cret@git.example.com/acme/net?key=s3cret', 'aws at git.example.com/acme/net. '],
    ['file:///srv/s3cret/net', "aws in the server's folder of repositories. "],
    [
      'https://registry.terraform.io',
      'If it is private, an admin can give the namespace acme an upstream of its own, on',
    ],
  ])('at %s shows no secret and no useless cure', (place, text) => {
    const { message } = unknownModule(net, new URL(place));
    expect(message).toContain(text);
    expect(message).not.toContain('s3cret');
  });
});
