import { join } from 'node:path';
import { fakeRegistry, tempDir, writeFiles } from '@forkless/testing';
import { runInProcess } from '../program/fixtures/run-in-process';
import { call, RULE, step } from '../sources/fixtures/installed';

it('patches a git call only on a host that --allow-host names', async () => {
  const { url } = await fakeRegistry({ 'corp/job/git': { main: { 'main.tf': step } } });
  const dir = writeFiles(tempDir(), { 'main.tf': call('job', `git::${url}/git/corp/job/git?ref=main`) });
  const patch = (...flags: string[]) =>
    runInProcess('patch', dir, '--out', join(tempDir(), 'out'), '--rules', RULE, '--json', ...flags);
  const built = async (...flags: string[]) => JSON.parse((await patch(...flags)).stdout);
  const { host } = new URL(url);

  expect((await built()).manifest.build.unpatched_calls[0].reason).toContain('--allow-host');
  const { manifest, outcomes } = await built('--allow-host', host);
  expect([manifest.build.vendored[0].kind, outcomes[RULE].outcome]).toEqual(['git', 'enforced']);
  expect((await patch('--allow-host', `s3cret@${host}`)).stdout).toContain('FORKLESS_PRIVATE_NETWORKS');
  const { code, stdout, stderr } = await patch('--allow-host', 'https://me:s3cret@example.com/a');
  expect([code, (stdout + stderr).includes('s3cret')]).toEqual([2, false]);
});
