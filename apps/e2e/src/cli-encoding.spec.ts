import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { forklessBin, tempDir, writeFiles } from '@forkless/testing';
import { call, commandLine, RULE, step } from './fixtures/command-line';

const latin1 = (text: string) => Buffer.from(text, 'latin1');

it('patch keeps bytes that are not UTF-8, in its files and in a diff that git applies', async () => {
  const before = latin1(step('one').replace('\n\n', ' # Jos\xe9\n\n'));
  const after = latin1('resource "terraform_data" "one" {\n  input = "one" # Jos\xe9\n}\n');
  const { dir, env, run } = commandLine(writeFiles(tempDir(), { 'module/main.tf': before }));

  expect(await run('patch', 'module', '--out', 'out', '--rules', RULE)).toMatchObject({ code: 0 });
  expect(readFileSync(join(dir, 'out/main.tf'))).toEqual(after);

  const options = { cwd: join(dir, 'module'), env, stdio: 'pipe' } as const;
  const input = execFileSync(
    process.execPath,
    [forklessBin, 'patch', '.', '--diff', '--rules', RULE],
    options,
  );
  execFileSync('git', ['apply'], { ...options, input });
  expect(readFileSync(join(dir, 'module/main.tf'))).toEqual(after);
});

it('adopt keeps bytes that are not UTF-8', async () => {
  const file = (source: string) => latin1(`# Jos\xe9\n${call('a', source)}`);
  const { dir, run } = commandLine(writeFiles(tempDir(), { 'main.tf': file('a/b/aws') }));
  expect(await run('adopt', '.', '--host', 'acme.example.com', '--write')).toMatchObject({ code: 0 });
  expect(readFileSync(join(dir, 'main.tf'))).toEqual(file('acme.example.com/a/b/aws'));
});
