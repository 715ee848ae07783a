import { type BaselineConfig, type RulesetContent, rulesetContentSchema } from '@forkless/model';
import { readBaselineFile } from '../baseline/baseline-file';
import { CliError, messageOf } from '../errors';
import { type ConfigFile, type FileProblem, FileProblems, readConfigFile } from '../files/config-file';
import { readText } from '../files/text-file';
import { baselineItem, definitionItem, type Item, rulesetItem } from './items';
import { type ItemFile, listFolder } from './list-folder';
import { type Lock, readLock } from './lock-file';

export interface LocalFile extends ItemFile {
  /** Absent if the file cannot be read, and `problems` says why. */
  readonly item?: Item;
  /** Of the Baseline or a ruleset. */
  readonly source?: ConfigFile<BaselineConfig | RulesetContent>;
  readonly problems: readonly FileProblem[];
}

export interface Folder {
  readonly dir: string;
  readonly files: readonly LocalFile[];
  readonly lock: Lock | undefined;
  /** Second files for one item. */
  readonly repeats: readonly FileProblem[];
  readonly warnings: readonly string[];
}

const RULESET = {
  noun: 'ruleset',
  schema: rulesetContentSchema,
  whenEmpty: 'An empty one is "rules: []".',
} as const;

/** Rules and controls stay text: the server judges them, since its rule language may be newer than ours. */
function contentOf({ kind, id, file }: ItemFile): Pick<LocalFile, 'item' | 'source'> {
  if (kind === 'baseline') {
    const source = readBaselineFile(file);
    return { source, item: baselineItem(source.config) };
  }
  if (kind !== 'ruleset') return { item: definitionItem(kind, id, readText(file)) };
  const source = readConfigFile(file, RULESET);
  return { source, item: rulesetItem(id, source.config) };
}

function readFile(listed: ItemFile): LocalFile {
  try {
    return { ...listed, ...contentOf(listed), problems: [] };
  } catch (error) {
    const whole = { file: listed.file, line: null, message: messageOf(error) };
    return { ...listed, problems: error instanceof FileProblems ? error.problems : [whole] };
  }
}

/** A folder that does not exist is empty. One bad file does not keep the others from being read. */
export function readFolder(dir: string): Folder {
  const { files, unread, problems } = listFolder(dir);
  const warnings = unread.map(
    (path) =>
      `${path} is not read. Policy is baseline.yaml, and the .yaml and .yml files directly in rules, controls and rulesets.`,
  );
  return { dir, files: files.map(readFile), lock: readLock(dir), repeats: problems, warnings };
}

/** For all but a pull, so that a wrong path is not taken for an empty policy. */
export function readPolicyFolder(dir: string): Folder {
  const folder = readFolder(dir);
  if (folder.files.some(({ kind }) => kind === 'baseline')) return folder;
  throw new CliError(
    `There is no baseline.yaml in ${dir}. Name the policy's folder, or make one with \`forkless policy pull\`.`,
  );
}

export const problemsIn = ({ files, repeats }: Folder): FileProblem[] => [
  ...repeats,
  ...files.flatMap(({ problems }) => problems),
];
