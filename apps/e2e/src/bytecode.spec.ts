import { readdirSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import { run, succeeded } from '@forkless/testing';

// A process of its own, since Jest's has V8 flags.
const CHECK = `for (const file of process.argv.slice(1)) {
  const cachedData = fs.readFileSync(file + '.bytecode');
  console.log(new vm.Script(fs.readFileSync(file, 'utf8'), { cachedData }).cachedDataRejected);
}`;

it('builds bytecode that this Node accepts, for every bundle', async () => {
  const bundles = readdirSync(installPath('dist/apps'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.bundle.js'))
    .map((file) => installPath('dist/apps', file));
  const { stdout } = succeeded(await run(process.execPath, ['-e', CHECK, ...bundles], { env: {} }));
  expect(stdout.trim().split('\n')).toEqual(Array(5).fill('false'));
});
