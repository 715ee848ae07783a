import type { PackageFiles } from '@forkless/engine';
import { workspace } from '@forkless/testing';
import type { PatchedModule } from './patched-module';
import type { Tally } from './tally';

async function unformatted(files: PackageFiles, paths: readonly string[]): Promise<Set<string>> {
  const contents = paths.map((path) => [path, files.get(path)?.content ?? ''] as const);
  const terraform = workspace('terraform', { files: Object.fromEntries(contents) });
  const { stdout } = await terraform.ok('fmt', '-write=false', '-recursive');
  return new Set(stdout.split('\n'));
}

/** A changed file that `terraform fmt` would have left alone still is one. */
export async function checkFormat({ title, before, after }: PatchedModule, tally: Tally): Promise<void> {
  const changed = [...after]
    .filter(([path]) => path.endsWith('.tf'))
    .filter(([path, { content }]) => Buffer.compare(content, before.get(path)?.content ?? Buffer.of()) !== 0)
    .map(([path]) => path);
  const [was, is] = [await unformatted(before, changed), await unformatted(after, changed)];
  for (const path of changed.filter((candidate) => !was.has(candidate))) {
    if (is.has(path)) tally.fault(`${title}: ${path} is no longer fmt-clean`);
    else tally.count('changed files that stay fmt-clean');
  }
}
