import type { RequestListener } from 'node:http';
import { fakeRegistry } from '@forkless/testing';
import { loopbackAllowed, net, open, refusal, registryAt, serve, tarGz, texts } from '../fixtures/helpers';
import { openTenantUpstream } from '../open-upstream';
import { parseLocation } from './location';

const archive = tarGz([{ path: 'a/b/main.tf', body: '# b' }]);
const pointTo = (location: string) => ({ 'x-terraform-get': location });

async function fetchFrom(location: string, page: RequestListener) {
  const { url, seen } = await registryAt(location, (request, response) =>
    request.url!.startsWith('/a.tgz') ? response.end(archive) : page(request, response),
  );
  const { files } = await open(url).fetchPackage(net, '1.0.0');
  return { files: texts(files), asked: seen.slice(2).map((request) => request.url) };
}

test.each([
  ['github.com/o/r', 'https://github.com/o/r.git', '.', 'HEAD'],
  ['github.com/o/r.git?ref=v1', 'https://github.com/o/r.git', '.', 'v1'],
  ['github.com/o/r/', 'https://github.com/o/r.git', '.', 'HEAD'],
  ['github.com/o/r/modules/a?ref=fix/one', 'https://github.com/o/r.git', 'modules/a', 'fix/one'],
  ['git::github.com/o/r.git/modules//a', 'https://github.com/o/r.git', 'modules/a', 'HEAD'],
  ['bitbucket.org/o/r//a', 'https://bitbucket.org/o/r.git', 'a', 'HEAD'],
  ['gitlab.com/group/sub/r', 'https://gitlab.com/group/sub/r.git', '.', 'HEAD'],
  ['git::https://github.com/o/r/a', 'https://github.com/o/r/a', '.', 'HEAD'],
])('%s is a repository and a folder', (text, href, subdir, ref) => {
  const { url, ...rest } = parseLocation(text);
  expect({ href: url.href, ...rest }).toEqual({ kind: 'git', href, subdir, ref });
});

test("a second X-Terraform-Get is followed, and its folder holds the first one's", async () => {
  const fetched = await fetchFrom('/page//b?sig=a%20b', (_, response) =>
    response.writeHead(204, pointTo('/a.tgz//a')).end(),
  );
  expect(fetched).toEqual({
    files: { 'main.tf': '# b' },
    asked: ['/page?sig=a%20b&terraform-get=1', '/a.tgz'],
  });
});

test.each([
  '<html><head><meta name="terraform-get" content="/a.tgz?x=1&amp;y=2"></head></html>',
  "\uFEFF<!doctype html>\r\n<META charset=utf-8><meta\r\ncontent='/a.tgz?x=1&#38;y=2' name=terraform-get />",
  '<!-- <meta name="terraform-get" content="/old"> --><meta name="terraform-get" content="/a.tgz?x=1&y=2"/>',
])('the meta tag in %j is followed', async (page) => {
  expect((await fetchFrom('/page', (_, response) => response.end(page))).asked.at(-1)).toBe('/a.tgz?x=1&y=2');
});

test('a meta tag in the body is not', async () => {
  const page = '<html><body><meta name="terraform-get" content="/a.tgz">';
  await expect(fetchFrom('/page', (_, response) => response.end(page))).rejects.toThrow('neither a .tar.gz');
});

test('ten pages are followed, and no more', async () => {
  const countDown: RequestListener = ({ url }, response) => {
    const left = parseInt(url!.slice(1)) - 1;
    response.writeHead(200, pointTo(left ? `/${left}` : '/a.tgz')).end();
  };
  expect((await fetchFrom('/10', countDown)).asked).toHaveLength(11);
  await expect(fetchFrom('/11', countDown)).rejects.toMatchObject(refusal('invalid_package', '10 times'));
});

test('an archive whose signed URL does not name it as one is still fetched', async () => {
  const { files } = await fetchFrom('/blob//a/b?sig=1', ({ url }, response) =>
    url === '/blob?sig=1' ? response.end(archive) : response.writeHead(403).end(),
  );
  expect(files).toEqual({ 'main.tf': '# b' });
});

test('a page may point to git on another host, past the guard and without the credential', async () => {
  const git = await fakeRegistry({ 'acme/net/aws': { v1: { 'main.tf': '# git' } } });
  const other = await serve((_, response) =>
    response.writeHead(200, pointTo(`git::${git.url}/git/acme/net/aws?ref=v1`)).end(),
  );
  const { url } = await registryAt('/page', (_, response) =>
    response.writeHead(200, pointTo(other.url)).end(),
  );
  await expect(open(url).fetchPackage(net, '1.0.0')).rejects.toMatchObject(refusal('blocked_address'));
  const { files } = await openTenantUpstream(url, 's3cret', loopbackAllowed).fetchPackage(net, '1.0.0');
  expect(texts(files)).toEqual({ 'main.tf': '# git' });
  expect(other.seen.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});
