import { tempDir, writeFiles } from '@forkless/testing';
import { declaredCalls } from './declared-calls';

it('reads the calls of a file whose comment is not UTF-8', () => {
  const code = Buffer.from('# Jos\xe9\nmodule "a" {\n  source = "./a"\n}\n', 'latin1');
  expect(declaredCalls(writeFiles(tempDir(), { 'main.tf': code }))).toMatchObject([{ name: 'a', line: 2 }]);
});
