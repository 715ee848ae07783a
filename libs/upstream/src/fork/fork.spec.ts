import { fakeRegistry, gitUpstream } from '@forkless/testing';
import { checkLiteralHost } from '../net/guard';
import { parseForkUrl } from './fork-url';
import { readFork } from './read-fork';

const closed = { privateNetworks: [], localUpstreamDirs: [] };
const loopback = { ...closed, privateNetworks: ['127.0.0.1/32'] };
const modules = { 'team/job/null': { main: { 'main.tf': '' } } };
const REPOSITORY = 'https://git.example.com/acme/job.git';

it.each([
  [` ${REPOSITORY}\n`, { url: REPOSITORY, ref: undefined, subdir: '.' }],
  [`git+${REPOSITORY}//modules/a`, { url: REPOSITORY, subdir: 'modules/a' }],
  [`"git::${REPOSITORY}//a?depth=1&ref=v1.0.0+ours"`, { url: REPOSITORY, ref: 'v1.0.0+ours', subdir: 'a' }],
  ['github.com/acme/job?ref=fix/one', { url: 'https://github.com/acme/job', ref: 'fix/one' }],
  ['github.com/acme/job/modules/a', { url: 'https://github.com/acme/job', subdir: 'modules/a' }],
])('reads %j', (text, location) => expect(parseForkUrl(text, closed)).toMatchObject(location));

it.each([
  ['git@git.example.com:acme/secret.git', 'https URL'],
  ['ssh://git.example.com/secret', 'https URL'],
  [`hg::${REPOSITORY}`, 'https URL'],
  ['https://secret@git.example.com/job', 'as the token'],
  [`${REPOSITORY}?private_token=secret`, 'as the token'],
  [`${REPOSITORY}?ref=main//modules/a`, 'before the question mark'],
  [`${REPOSITORY}?ref=-x`, 'no name of a branch'],
  ['http://git.example.com/job', 'Use https'],
])('refuses %s, and repeats no secret', (text, cure) => {
  expect(() => parseForkUrl(text, closed)).toThrow(cure);
  expect(() => parseForkUrl(text, closed)).not.toThrow('secret');
});

it('takes plain http only for a listed range, even where https would be allowed', () => {
  // Only the text is judged: nothing connects.
  const url = new URL('http://1.2.3.4/job');
  expect(() => checkLiteralHost(url, loopback.privateNetworks)).not.toThrow();
  expect(() => parseForkUrl(url.href, loopback)).toThrow('Use https');
});

it('reaches a private address, by number or by name, only if the settings list it', async () => {
  const host = await fakeRegistry(modules);
  const url = `${host.url}/git/team/job/null`;
  const read = (at, settings) => readFork({ url: at, ref: 'main', subdir: '.' }, undefined, settings);
  expect(() => parseForkUrl(url.replace('http', 'https'), closed)).toThrow(
    "The fork's URL leads to 127.0.0.1, which is a private address",
  );
  for (const at of [url, url.replace('127.0.0.1', 'localhost')])
    await expect(read(at, closed)).rejects.toMatchObject({
      code: 'blocked_address',
      message: expect.stringContaining('over plain http'),
    });
  expect(host.requests).toEqual([]);
  expect([...(await read(url, loopback)).files.keys()]).toEqual(['main.tf']);
});

it("reads the server's own disk only where the settings allow it", async () => {
  const { dir } = gitUpstream(modules);
  const text = `file://${dir}/team/job/null?ref=main`;
  const allowed = { ...closed, localUpstreamDirs: [dir] };
  const location = parseForkUrl(text, allowed);
  expect(() => parseForkUrl(text, closed)).toThrow('FORKLESS_LOCAL_UPSTREAM_DIRS');
  await expect(readFork(location, undefined, closed)).rejects.toMatchObject({ code: 'blocked_address' });
  expect((await readFork(location, undefined, allowed)).files.size).toBe(1);
  await expect(readFork({ ...location, ref: 'gone' }, undefined, allowed)).rejects.toThrow(
    'no branch, tag or commit "gone"',
  );
});
