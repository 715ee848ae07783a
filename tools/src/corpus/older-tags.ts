import { parse } from '@cdktn/hcl2json';
import { providerSchemas } from '@forkless/catalog';
import { patchPackage, type PackageFiles, type PatchResult, type RuleUse } from '@forkless/engine';
import { parseAddress, sortVersions } from '@forkless/model';
import type { Upstream } from '@forkless/upstream';
import { checkFiles } from './check-files';
import { checkFormat } from './check-format';
import type { Tally } from './tally';

const EVERY = 10;

/** HashiCorp's parser is the judge, so that a file which only ours refuses counts as a fault. */
async function isHcl2(files: PackageFiles): Promise<boolean> {
  try {
    for (const [path, { content }] of files) {
      if (/^(modules\/.*|[^/]*)\.tf$/.test(path)) await parse(path, Buffer.from(content).toString());
    }
    return true;
  } catch {
    return false;
  }
}

/** Old code can be written so that a rule must refuse it. That is shown and counted, and the other rules are still checked. */
function patchWhatFits(
  title: string,
  files: PackageFiles,
  rules: readonly RuleUse[],
  tally: Tally,
): PatchResult {
  const patch = (chosen: readonly RuleUse[]) =>
    patchPackage({ files, rules: chosen, schemas: providerSchemas() });
  const result = patch(rules);
  if (result.ok) return result;
  tally.count('tags that a rule refuses');
  for (const { outcome, message } of result.rules)
    if (outcome === 'failed') tally.note(`${title}: ${message}`);
  return patch(rules.filter((_rule, index) => result.rules[index]?.outcome !== 'failed'));
}

/** Patches every tenth older tag with the engine alone: old tags call modules that the corpus does not hold. */
export async function checkOlderTags(
  upstream: Upstream,
  [name, current]: readonly [string, string],
  rules: readonly RuleUse[],
  tally: Tally,
): Promise<void> {
  const address = parseAddress(name);
  const versions = sortVersions((await upstream.listVersions(address)).versions);
  const older = versions.slice(versions.indexOf(current) + 1);
  for (const version of older.filter((_version, index) => index % EVERY === EVERY - 1)) {
    const title = `${name} ${version}`;
    const { files } = await upstream.fetchPackage(address, version);
    try {
      const result = patchWhatFits(title, files, rules, tally);
      if (!result.ok) throw new Error(result.rules.flatMap(({ message }) => message ?? []).join(' '));
      const namedFiles = new Set(result.rules.flatMap(({ changes }) => changes.map(({ file }) => file)));
      const patched = { title, before: files, after: result.files, namedFiles };
      await checkFiles(patched, new Set(), tally);
      await checkFormat(patched, tally);
      tally.count('tags patched');
    } catch (error) {
      if (await isHcl2(files)) tally.fault(`${title}: ${String(error)}`);
      else tally.count('tags refused that are not HCL2');
    }
  }
}
