import type { Condition } from '@forkless/engine';
import { clients, workspace, writeFiles } from '@forkless/testing';
import { patch, requiring } from './fixtures/check';
import { isPublic, ranges } from './fixtures/ranges';
import { questions } from './fixtures/statements';

const policy = (Statement: unknown) => JSON.stringify({ Statement });
/** No policy at all, or a malformed one, must not make a check raise an error. */
const ODD = ['', 'no JSON', '[]', policy(['text', null, { Effect: 'Deny', Condition: { Bool: 7 } }])];

const asked: [name: string, test: Condition, yes: string[], no: string[]][] = [
  ...Object.entries(questions).map(([name, { test, yes, no }]): (typeof asked)[number] => [
    name,
    test,
    yes.map(policy),
    [...no.map(policy), ...ODD],
  ]),
  [
    'range',
    { path: 'input', public_range: true },
    ranges(60).filter(isPublic),
    [...ranges(60).filter((range) => !isPublic(range)), '', 'sg-1'],
  ],
];

// The inputs come through a variable, so that only the plan can judge them.
const MODULE = `variable "inputs" {}
resource "terraform_data" "this" {
  count = length(var.inputs)
  input = var.inputs[count.index]
}
`;

describe.each(clients)('under %s', (client) => {
  const tool = workspace(client);

  it('a plan answers each question as the build does', async () => {
    for (const [name, test, yes, no] of asked) {
      writeFiles(tool.dir, {
        [`${name}/main.tf`]: patch({ 'main.tf': MODULE }, requiring({ not: test })).text,
        [`${name}.tf`]: `module "${name}" {\n  source = "./${name}"\n  inputs = ${JSON.stringify([...yes, ...no])}\n}\n`,
      });
    }
    await tool.ok('get');
    const { stdout } = await tool.run('plan', '-json');
    const errors = stdout
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).diagnostic ?? []);
    expect(errors.filter(({ detail }) => !detail.startsWith("Control 'asked'"))).toEqual([]);
    const stopped = errors.map(({ range, snippet }) => {
      const { statement } = snippet.values.find(
        ({ traversal }: { traversal: string }) => traversal === 'count.index',
      );
      return `${range.filename} ${statement}`;
    });
    const expected = asked.flatMap(([name, , yes]) => yes.map((_, i) => `${name}/main.tf is ${i}`));
    expect(new Set(stopped)).toEqual(new Set(expected));
  });
});
