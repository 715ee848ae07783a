import { editCalls } from './edit-calls';

const edited = (text: string, file: string, version: string | null) =>
  editCalls(text, file, ({ name }) => (name === 'a' ? { source: './new', version } : undefined));

it.each([
  [
    'module "a" {\n  source  = "x"\n  version = "1"\n  n       = 1\n}\n',
    'module "a" {\n  source = "./new"\n  n      = 1\n}\n',
  ],
  ['module "a" {\r\n  version = "1"\r\n  source  = "x"\r\n}', 'module "a" {\r\n  source = "./new"\r\n}'],
  [
    'module "a" {\n source = "x"\n version="1"\n n  = 1\n}\n',
    'module "a" {\n source = "./new"\n n  = 1\n}\n',
  ],
  [
    '\uFEFFmodule "a" { version = "1" }\nmodule b { version="1" }',
    '\uFEFFmodule "a" {}\nmodule b { version="1" }',
  ],
])('takes the version out of %j', (before, after) => {
  expect(edited(before, 'main.tf', null)).toBe(after);
});

it.each([
  [
    'module "a" {\r\n\tsource="x" # why\r\n\tn=1\r\n}',
    'module "a" {\r\n\tsource="./new" # why\r\n\tversion = "2"\r\n\tn=1\r\n}',
  ],
  ['module "a" { source = "x" }\n', 'module "a" {\n  source  = "./new"\n  version = "2"\n}\n'],
])('puts a version after the source of %j', (before, after) => {
  expect(edited(before, 'main.tf', '2')).toBe(after);
});

it('edits JSON in its own style', () => {
  const json = (members: string) =>
    `\uFEFF{\r\n\t"module": [{"a": {\r\n\t\t${members}\r\n\t}, "b": {"version":"1"}}]\r\n}`;
  const versioned = json('"source": "./new",\r\n\t\t"version": "2"');
  expect(edited(json('"source": "x"'), 'main.tf.json', '2')).toBe(versioned);
  expect(edited(versioned, 'main.tf.json', null)).toBe(json('"source": "./new"'));
});

it('writes a source as text', () => {
  expect(editCalls('module "a" { source = "x" }', 'main.tf', () => ({ source: './"${x}' }))).toBe(
    'module "a" { source = "./\\"$${x}" }',
  );
});
