import { builtInRules } from '@forkless/catalog';
import { patchOne, type PatchInput } from '@forkless/pipeline';
import fc from 'fast-check';
import { KeptTrees } from './kept-trees';

const code = `resource "aws_s3_bucket" "this" {
  bucket = "logs"
  lifecycle { ignore_changes = [bucket] }
}

resource "aws_db_instance" "this" {}

resource "aws_eks_node_group" "this" {
  scaling_config { desired_size = 1 }
}
`;
const filesOf = (texts: Record<string, string>) =>
  new Map(
    Object.entries(texts).map(([path, text]) => [path, { content: Buffer.from(text), executable: false }]),
  );
const inputFor = (id: string, path: string): PatchInput => ({
  label: 'the module',
  files: filesOf({ [path]: code }),
  rules: [{ definition: builtInRules().get(id)! }],
  controls: [],
  controlsUrl: '',
  organization: null,
  calledDirs: [],
  callers: [],
  writtenElsewhere: 0,
});

test('what was patched before changes nothing of the next result', () => {
  const ids = [...builtInRules().keys()].filter((id) => patchOne(inputFor(id, 'main.tf')).changed.size > 0);
  expect(ids.length).toBeGreaterThan(3);
  const trees = new KeptTrees();
  fc.assert(
    fc.property(fc.constantFrom(...ids), fc.constantFrom('main.tf', 'modules/a/b.tf'), (id, path) => {
      const input = inputFor(id, path);
      expect(patchOne({ ...input, parsed: trees.forPatching(input.files) })).toEqual(patchOne(input));
    }),
    { seed: 1, numRuns: 50 },
  );
  expect(trees.readOnly.get(Buffer.from(code))?.text).toBe(code);
});

test('a large package finds the heap free of kept trees, and adds none', () => {
  const trees = new KeptTrees();
  const input = inputFor([...builtInRules().keys()][0]!, 'main.tf');
  patchOne({ ...input, parsed: trees.forPatching(input.files) });
  expect(trees.forPatching(filesOf({ 'main.tf': '#'.repeat(2 ** 20 + 1) }))).toBeUndefined();
  expect(trees.readOnly.get(Buffer.from(code))).toBeUndefined();
});
