import { pathModuleUses } from './path-module-uses';

const uses = (text: string, file = 'main.tf') =>
  pathModuleUses(new Map([[file, { content: Buffer.from(text), executable: false }]])).map(
    ({ line, address, argument }) => `${line} ${address} ${argument}`,
  );

const LOCALS =
  'locals {\n  script = "${local.dir}/a.sh"\n  dir = path.module\n  text = file(local.script)\n}\n';
const resource = (body: string) => `resource "a" "b" {\n${body}\n}\n${LOCALS}`;

it.each([
  'x = "${path.module}/a.zip"',
  'x = { script = local.script }',
  'x = templatefile("${path.module}/a", { dir = path.module })',
  'dynamic "d" {\n for_each = []\n content {\n x = abspath(path.module)\n}\n}',
])('finds the path in %j', (body) => {
  expect(uses(resource(body))).toEqual(['1 a.b x']);
});

it.each([
  'x = filebase64sha256("${path.module}/a.zip")',
  'x = templatefile("${path.module}/a", { n = 1 })',
  'x = local.text',
  'x = path.root',
  'for_each = fileset(path.module, "*.json")',
  'provisioner "local-exec" {\n command = local.script\n}',
  'lifecycle {\n precondition {\n condition = path.module != ""\n}\n}',
])('finds none in %j', (body) => {
  expect(uses(resource(body))).toEqual([]);
});

it('reads JSON, and what a module hands on', () => {
  const text =
    '{"output": {"at": {"value": "${path.module}"}},\n"module": {"m": {"source": "./m", "dir": "${path.module}"}}}';
  expect(uses(text, 'main.tf.json')).toEqual(['1 output.at value', '2 module.m dir']);
});
