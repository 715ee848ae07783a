import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeRegistry, tempDir } from '@forkless/testing';
import { net, open, refusal } from '../fixtures/helpers';
import { gitProblem } from './git-version';

const { PATH } = process.env;
const realGit = execFileSync('sh', ['-c', 'command -v git']).toString().trim();
const modules = { 'acme/net/aws': { '1.0.0': { 'main.tf': '' } } };

/** Puts a `git` first on the PATH that gives this version, and else runs `script`. Gives its arguments so far. */
function installGit(version: string, script: string) {
  const dir = tempDir();
  const lines = [
    '#!/bin/sh',
    `echo "$@" >> ${dir}/log`,
    `[ "$1" = --version ] && exec echo git version ${version}`,
  ];
  writeFileSync(join(dir, 'git'), [...lines, script].join('\n'), { mode: 0o755 });
  process.env['PATH'] = `${dir}:${PATH}`;
  return () => readFileSync(join(dir, 'log'), 'utf8');
}

afterEach(() => void (process.env['PATH'] = PATH));

test("a git from before 2.31 fetches, and the relay's pass is not in its arguments", async () => {
  const { gitUrl } = await fakeRegistry(modules);
  // It knows neither of these variables, and speaks the first protocol.
  const log = installGit(
    '2.17.1',
    `unset GIT_CONFIG_COUNT GIT_CONFIG_GLOBAL; exec ${realGit} -c protocol.version=0 "$@"`,
  );
  expect((await open(gitUrl).fetchPackage(net, '1.0.0')).files.size).toBe(1);
  expect(log()).toContain('fetch');
  expect(log()).not.toMatch(/x-forkless-relay/i);
  expect(await gitProblem()).toBeUndefined();
});

test('a git that is too old, or missing, is named as the cause', async () => {
  const { gitUrl } = await fakeRegistry(modules);
  installGit('1.8.3.1', 'exit 129');
  await expect(open(gitUrl).listVersions(net)).rejects.toMatchObject(
    refusal('internal', 'git 1.8 is too old to fetch a module that is kept in git. Install git 2.12'),
  );
  process.env['PATH'] = tempDir();
  expect(await gitProblem()).toContain('cannot run git');
});
