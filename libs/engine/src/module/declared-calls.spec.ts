import { declaredCallsIn } from './declared-calls';

const read = (files: Record<string, string>) =>
  declaredCallsIn(
    new Map(
      Object.entries(files).map(([path, text]) => [path, { content: Buffer.from(text), executable: false }]),
    ),
  );

test('a call has its place in either syntax, and no source where that is computed', () => {
  expect(
    read({
      'main.tf':
        '\uFEFF# Calls\r\nmodule "a" {\r\n  source = "./a"\r\n}\r\n\r\nmodule "b" { source = var.b }\r\n',
      'more.tf.json': '{\n  "module": {\n    "c": { "source": "acme/c/aws" }\n  }\n}\n',
    }),
  ).toEqual([
    { name: 'a', file: 'main.tf', line: 2, sources: ['./a'], versions: [null], bothClients: true },
    { name: 'b', file: 'main.tf', line: 6, sources: [undefined], versions: [null], bothClients: true },
    {
      name: 'c',
      file: 'more.tf.json',
      line: 3,
      sources: ['acme/c/aws'],
      versions: [null],
      bothClients: true,
    },
  ]);
});

test('an override replaces a source only when it gives one', () => {
  expect(
    read({
      'a_override.tf': 'module "a" { source = "./new" }\nmodule "b" { count = 0 }\n',
      'main.tf': 'module "a" { source = "./old" }\nmodule "b" { source = "./b" }\n',
    }),
  ).toMatchObject([
    { file: 'main.tf', sources: ['./new'] },
    { file: 'main.tf', sources: ['./b'] },
  ]);
});

test('a .tofu file can give OpenTofu other calls', () => {
  expect(
    read({
      'main.tf': 'module "both" { source = "./t" }\nmodule "terraform" { source = "./t" }\n',
      'main.tofu': 'module "both" { source = "./o" }\nmodule "tofu" { source = "./o" }\n',
    }),
  ).toMatchObject([
    { name: 'both', sources: ['./t', './o'], bothClients: true },
    { name: 'terraform', sources: ['./t'], bothClients: false },
    { name: 'tofu', sources: ['./o'], bothClients: false },
  ]);
  expect(read({ 'main.tofu': 'module "a" { source = "./a" }\n' })).toMatchObject([{ bothClients: false }]);
});

test('a comment that is not UTF-8 hides no call', () => {
  const content = Buffer.from('# Jos\xe9\nmodule "a" {\n  source = "./a"\n}\n', 'latin1');
  expect(declaredCallsIn(new Map([['main.tf', { content, executable: false }]]))).toMatchObject([
    { name: 'a' },
  ]);
});
