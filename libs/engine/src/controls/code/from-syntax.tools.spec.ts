import { parse } from '@forkless/hcl';
import { workspace } from '@forkless/testing';
import { fromSyntax } from './from-syntax';
import { printArgument } from './print';

const sources = [
  'max(1, # one\n  2 /* two */)',
  '{\n  a = 1\n  (local.word) = { "c d" = 2 },\n  true = 3\n}',
  '<<E\n"a" \\ ${local.word}\n$${c}\nE',
  '<<-E\n    a\n\n  ${local.word} c\n  E',
  '{\n  a = <<E\nx\nE\n  b = 1\n}',
  '"a ${~ local.word ~} b%{ if true } y%{ else }n%{ endif }"',
  '"%{ for i, item in local.items ~} ${i}${item.ids[0]}%{ endfor }"',
  '"%{ if true }${1}%{ endif }"',
  '"${local.items}"',
  'local.items.*.ids[0]',
  'local.items.*.ids.0',
  'local.items[*].ids[0]',
  '(local.items[*].ids)[0]',
  '{ for item in local.items : "all" => item.ids... }',
  'max([1, 2]...)',
  '12345678901234567890123 - -1',
  '1 - (2 - 3) * 4',
  '(true ? false : true) ? 1 : !(1 < 2) ? 2 : 3',
  `"${'Two  spaces, and more. '.repeat(9)}"`,
  `"${'$${x}é|'.repeat(40)}"`,
  `"${'arn:${local.word}:${1}/'.repeat(9)}"`,
];

const original = `locals {\nword = "w"\nitems = [{ ids = [1, 2] }, { ids = [3, 4] }]\n${sources.map((source, i) => `a${i} = ${source}\n`).join('')}}\n`;
const file = parse(original);
const printed = file.body.blocks[0].body.attributes
  .slice(2)
  .map(({ value }, i) => `b${i} = ${printArgument(fromSyntax(value, original), file, 1, 'b00')}\n`);
const outputs = ['a', 'b'].map(
  (side) =>
    `output "${side}" {\nvalue = [${sources.map((_, i) => `jsonencode(local.${side}${i})`).join(', ')}]\n}\n`,
);
const terraform = workspace('terraform', {
  files: { 'main.tf': `${original}locals {\n${printed.join('')}}\n${outputs.join('')}` },
});

it('gives Terraform the value of the code that it was read from', async () => {
  await terraform.ok('apply', '-auto-approve');
  const { a, b } = JSON.parse((await terraform.ok('output', '-json')).stdout);
  expect(a.value).toHaveLength(sources.length);
  expect(b.value).toEqual(a.value);
  expect(
    printed
      .join('')
      .split('\n')
      .filter((line) => line.length > 120),
  ).toEqual([]);
});
