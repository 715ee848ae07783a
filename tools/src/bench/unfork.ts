import { join } from 'node:path';
import { forklessBin, run, succeeded, tempDir, workspace, writeFiles } from '@forkless/testing';
import { ms, type Row, sideBySide, timed } from './measure';
import type { Subject } from './subject';

/** What teams change in their forks. Each is made once, in the first file of the module itself that has the place. */
const CHANGES: readonly (readonly [RegExp, string])[] = [
  [/scaling_config\[0\]\.desired_size(?=,|\])/, 'scaling_config[0].min_size, scaling_config[0].max_size'],
  [/ {2}lifecycle \{\n(?= {4}ignore_changes)/, '$&    prevent_destroy = true\n'],
  [/type = (map\()?object\(\{\n/, '$&    team = optional(string)\n'],
  [/\n\}\n$/, '$&\nvariable "team" {\n  default = "platform"\n}\n'],
  [
    / {2}statement \{\n {4}sid /,
    '  statement {\n    sid     = "Ours"\n    actions = ["kms:Decrypt"]\n  }\n\n$&',
  ],
  [/"ec2:DescribeImages",\n/, '$&      "ec2:DescribeVpcs",\n'],
  [/required_version = "[^"]*"/, 'required_version = ">= 1.9"'],
  [/\nspec:\n/, '$&  featureGates:\n    InstanceIdNodeName: true\n'],
];

export async function benchUnfork({ source }: Subject): Promise<Row[]> {
  const files = Object.fromEntries([...source.files].map(([path, { content }]) => [path, content]));
  const own = Object.keys(files).filter(
    (path) => /\.(tf|tpl)$/.test(path) && !/^(examples|tests)\//.test(path),
  );
  const forked = { ...files };
  let made = 0;
  for (const [place, code] of CHANGES) {
    const textOf = (path: string) => Buffer.from(forked[path] ?? []).toString();
    const path = own.find((each) => place.test(textOf(each)));
    if (path) forked[path] = Buffer.from(textOf(path).replace(place, code));
    made += Number(path !== undefined);
  }
  const ws = workspace('terraform', { files });
  const args = [
    'unfork',
    writeFiles(tempDir(), forked),
    '--from',
    ws.dir,
    '--out',
    join(tempDir(), 'ours.yaml'),
    '--json',
  ];
  const env = { PATH: process.env['PATH'], HOME: tempDir() };
  const unfork = async (): Promise<void> => {
    const { stdout } = succeeded(await run(process.execPath, [forklessBin, ...args], { env }));
    const edits = (JSON.parse(stdout) as { edits: { count: number }[] }).edits.reduce(
      (sum, { count }) => sum + count,
      0,
    );
    if (edits < made) throw new Error(`The fork has ${made} changes, and its rule only ${edits} edits.`);
  };
  const [ours, fmt] = await sideBySide(
    15,
    () => timed(unfork),
    () => timed(() => ws.run('fmt', '-check', '-recursive')),
  );
  return [
    {
      work: `\`forkless unfork\` of a fork with ${made} changes`,
      ours: ms(ours),
      against: '`terraform fmt -check -recursive`',
      theirs: ms(fmt),
      ratio: ours / fmt,
      goal: { atMost: 2 },
    },
  ];
}
