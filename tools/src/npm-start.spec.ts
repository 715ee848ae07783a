import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { run, startDaemon, tempDir, waitFor, writeFiles } from '@forkless/testing';

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));

test('npm start needs nothing of a POSIX shell, and on Windows says where it runs', async () => {
  const [program, ...args] = scripts.start.split(' ');
  expect(program).toBe('node');
  const asWindows = 'data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';
  const result = await run(process.execPath, ['--import', asWindows, ...args], { cwd: resolve('.') });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('inside WSL') });
});

test('the server is told to stop when the shell that npm started it in is ended', async () => {
  const dir = writeFiles(tempDir(), {
    'server.mjs': `import { writeFileSync } from 'node:fs';
      import { stopWithParent } from ${JSON.stringify(resolve('tools/bootstrap/stop-with-parent.js'))};
      stopWithParent();
      const serving = setTimeout(() => undefined, 20_000);
      process.on('SIGTERM', () => (writeFileSync('stopped', 'in order'), clearTimeout(serving)));
      console.log('serving');`,
  });
  const shell = startDaemon('sh', ['-c', '"$0" server.mjs; true', process.execPath], { cwd: dir });
  await waitFor(() => shell.log().includes('serving'));
  await shell.stop();
  expect(await waitFor(() => readFileSync(`${dir}/stopped`, 'utf8'))).toBe('in order');
});
