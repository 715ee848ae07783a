import { pathFrom } from '../files/walk';
import { writeTogether } from '../files/write-together';
import type { Result } from '../program/result';
import { knownHosts } from '../sources/forkless-hosts';
import { isAgreed, type ProposalOptions, showDiffs, showLeft } from '../sources/proposal';
import { colors, plainText } from '../terminal/style';
import { count, hint } from '../terminal/text';
import { type EjectionOptions, planEjection } from './plan-ejection';

export type EjectOptions = EjectionOptions & ProposalOptions;

export async function eject(dir: string, options: EjectOptions): Promise<Result> {
  const { root, copies, files, changed, left, warnings } = await planEjection(dir, options, knownHosts());
  const modules = copies.map(({ folder, calls, files: content, reused }) => {
    const { module, host } = calls[0].manifest;
    return {
      path: pathFrom(root, folder),
      module: module.upstream_source,
      version: module.version,
      host,
      calls: calls.map(({ address }) => address),
      file_count: content.size,
      reused,
    };
  });

  const diffs = showDiffs(files, options);
  for (const { path, module, version, calls, file_count: size, reused } of modules) {
    const content = reused ? 'there already' : count(size, 'file');
    hint(plainText(`${path}: ${module} ${version}, ${content}, for ${calls.join(', ')}`));
  }
  showLeft(left);
  for (const { message } of warnings)
    hint(`${colors(process.stderr).yellow('warning:')} ${plainText(message)}`);

  const folders = new Map(copies.filter(({ reused }) => !reused).map((copy) => [copy.folder, copy.files]));
  const what = `${count(folders.size, 'module')} and ${count(changed.length, 'source')}`;
  const written = files.length > 0 && (await isAgreed(options, `Write ${what}?`));
  if (written) {
    writeTogether(root, files, folders);
    hint(`Wrote ${what}. Run \`terraform init\`, see that the plan is empty, and commit.`);
  } else {
    hint(
      files.length > 0 ? `Nothing was written. Add --write to write ${what}.` : 'Nothing was found to eject.',
    );
  }
  return { json: { written, modules, changed, left, warnings, files: diffs }, text: '' };
}
