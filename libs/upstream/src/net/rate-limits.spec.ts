import type { OutgoingHttpHeaders } from 'node:http';
import { fakeRegistry } from '@forkless/testing';
import { loopbackAllowed, net, open, passOn, refusal, serve } from '../fixtures/helpers';
import { openTenantUpstream } from '../open-upstream';
import { timeLimit } from './rate-limits';

const modules = { 'acme/net/aws': { '1.0.0': { 'main.tf': '' } } };

/** A registry and git host that turns away the requests whose numbers are listed, or all. */
async function limiting(status: number, headers: OutgoingHttpHeaders, which?: number[]) {
  const { url: behind } = await fakeRegistry(modules);
  const times: number[] = [];
  const { url } = await serve((request, response) => {
    const number = times.push(Date.now());
    if (which?.includes(number) ?? true) response.writeHead(status, headers).end('Slow down');
    else passOn(behind, request, response);
  });
  return { url, gitUrl: `git+${url}/git/{namespace}/{name}/{provider}`, times };
}

test.concurrent.each([
  [429, { 'retry-after': '1' }, 1000],
  [503, { 'retry-after': '1' }, 1000],
  [429, { date: 'Sun, 06 Nov 1994 08:49:37 GMT', 'retry-after': 'Sun, 06 Nov 1994 08:49:38 GMT' }, 1000],
  [429, { date: 'Sun, 06 Nov 1994 08:49:37 GMT', 'retry-after': 'Sun Nov  6 08:49:38 1994' }, 1000],
  [429, { 'retry-after': 'soon' }, 500],
  [429, {}, 500],
])('a %i with %j is waited out', async (status, headers, waitMs) => {
  const { url, times } = await limiting(status, headers, [1]);
  expect((await open(url).listVersions(net)).versions).toEqual(['1.0.0']);
  expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(waitMs);
});

test.each(['url', 'gitUrl'] as const)('each step of a fetch from a %s is tried again', async (kind) => {
  const host = await limiting(429, { 'retry-after': '0' }, [1, 3, 5, 7, 9]);
  expect((await open(host[kind]).fetchPackage(net, '1.0.0')).files.size).toBe(1);
});

test('a host that never relents is asked five times, and a plain 503 once', async () => {
  const [always, down] = [await limiting(429, { 'retry-after': '0' }), await limiting(503, {})];
  await expect(open(always.url).listVersions(net)).rejects.toThrow('limiting our requests');
  await expect(open(down.url).listVersions(net)).rejects.toThrow('answered 503');
  expect([always.times.length, down.times.length]).toEqual([5, 1]);
});

test.each(['url', 'gitUrl'] as const)(
  'a long wait at a %s is named, and the host is left alone',
  async (kind) => {
    const host = await limiting(429, { 'retry-after': '3600' }, [1]);
    const list = (credential: string) =>
      openTenantUpstream(host[kind], credential, loopbackAllowed).listVersions(net);
    for (let tries = 0; tries < 3; tries++) {
      await expect(list('ours')).rejects.toMatchObject(
        refusal('upstream_unavailable', 'Try again in 60 minutes.'),
      );
    }
    expect(host.times).toHaveLength(1);
    expect((await list("another organization's")).versions).toEqual(['1.0.0']);
  },
);

test.each(['url', 'gitUrl'] as const)("a wait at a %s ends with the caller's time", async (kind) => {
  const upstream = open((await limiting(429, { 'retry-after': '40' }))[kind]);
  const inSeconds = /limiting our requests.*Try again in \d+ seconds/;
  const known = timeLimit(20_000);
  await expect(upstream.listVersions(net, known)).rejects.toThrow(inSeconds);
  expect(known.aborted).toBe(false);
  await expect(upstream.listVersions(net, AbortSignal.timeout(1000))).rejects.toThrow(inSeconds);
});
