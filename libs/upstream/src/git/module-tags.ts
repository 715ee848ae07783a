import type { ModuleAddress } from '@forkless/model';
import { fillIn, type GitTemplate, versionReader } from '@forkless/module-source';
import { byVersion, mayFloat } from '../version-names';
import { tagCommits } from './look-into-tags';
import { listTags, type Remote } from './remote';

/** A module's tags by version. Of two, the one in the caller's spelling wins, and `v1.0.0` wins over `1.0.0`. */
export async function moduleTags(
  remote: Remote,
  template: GitTemplate,
  address: ModuleAddress,
): Promise<Map<string, string>> {
  const versionIn = versionReader(template, address);
  const [before = '', after = ''] = fillIn(template.tag, address).split('{version}');
  const isAsSpelled = (tag: string): boolean => tag.startsWith(before) && tag.endsWith(after);
  const all = (await listTags(remote)).sort();
  const named = new Map<string, string>();
  for (const tag of [...all.filter((each) => !isAsSpelled(each)), ...all.filter(isAsSpelled)]) {
    const name = versionIn(tag);
    if (name) named.set(name, tag);
  }

  const names = await byVersion([...named.keys()]);
  const tags = new Map([...names].map(([version, name]) => [version, named.get(name) ?? name]));
  const doubtful = mayFloat(names);
  if (doubtful.length === 0) return tags;
  const commits = await tagCommits(remote);
  const commitOf = (version: string) => commits.get(tags.get(version) ?? '');
  for (const [version, patches] of doubtful) {
    if (patches.some((patch) => commitOf(patch) === commitOf(version))) tags.delete(version);
  }
  return tags;
}
