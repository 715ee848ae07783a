import { checkPolicyPush, type PolicyPush, type PushProblem, type PushReport } from '@forkless/contracts';
import { CliError } from '../errors';
import type { FileProblem } from '../files/config-file';
import { compare, type Server } from './compare';
import { keyOf, nameOf } from './items';
import { lockPath } from './lock-file';
import type { Pair } from './pairs';
import { pushBody, unsendable } from './push-body';
import { type Folder, type LocalFile, problemsIn } from './read-folder';

/** All that `diff` shows, and that `push` goes by. */
export interface CheckedPush extends Omit<PushReport, 'problems'> {
  readonly etag: string;
  readonly pairs: readonly Pair[];
  readonly body: PolicyPush;
  /** The folder's own and the server's, by file and line. */
  readonly problems: readonly FileProblem[];
  /** What only the server has, and keeps. */
  readonly kept: readonly Pair[];
  /** What the push would replace or delete, although it changed on the server since the folder last saw it. */
  readonly overtaken: readonly Pair[];
}

function located(problem: PushProblem, dir: string, local?: LocalFile): FileProblem {
  const { field, line, message } = problem;
  if (local?.source) return local.source.problemAt(field, message);
  const place = local
    ? `${local.file}:${line ?? 1}`
    : `On the server, ${nameOf(problem)}, which ${dir} lacks`;
  const text = [place, field, message].filter(Boolean).join(': ');
  return { file: local?.file ?? dir, line: local ? (line ?? 1) : null, message: text };
}

function withoutUnsendable(folder: Folder): Folder {
  const files = folder.files.map((local) => {
    const problems = unsendable(local);
    return problems.length > 0 ? { ...local, item: undefined, problems } : local;
  });
  return { ...folder, files };
}

export async function checkPush(server: Server, read: Folder, prune = false): Promise<CheckedPush> {
  const folder = withoutUnsendable(read);
  const { dir, lock, files } = folder;
  const { etag, pairs } = await compare(server, folder);
  const lacking = pairs.filter(({ local }) => !local);
  if (prune && !lock && lacking.length > 0) {
    throw new CliError(
      `--prune deletes nothing for a folder without ${lockPath(dir)}, since it may be the wrong one. If it is the right one, run \`forkless policy pull\`, delete the files that should go, and commit the lock.`,
    );
  }
  const [doomed, kept] = prune ? [lacking, []] : [[], lacking];
  const body = pushBody(pairs, doomed);
  const report = await server.api(checkPolicyPush, { params: { org: server.org }, body });

  // For a file that could not be sent, the server judged its own copy, or knows of none.
  const unsent = files.filter(({ item }) => !item);
  const isEcho = (problem: PushProblem) =>
    unsent.some(
      (local) =>
        keyOf(local) === keyOf(problem) || (local.kind !== 'baseline' && problem.ids.includes(local.id)),
    );
  const fromServer = report.problems
    .filter((problem) => !isEcho(problem))
    .map((problem) =>
      located(
        problem,
        dir,
        files.find((local) => keyOf(local) === keyOf(problem)),
      ),
    );
  const problems = [...problemsIn(folder), ...fromServer];
  const replaced = pairs.filter(({ local, agree }) => local?.item && !agree);
  return {
    ...report,
    etag,
    pairs,
    body,
    kept,
    problems: problems.sort((a, b) => a.file.localeCompare(b.file, 'en') || (a.line ?? 0) - (b.line ?? 0)),
    warnings: [...folder.warnings, ...report.warnings],
    overtaken: [...replaced, ...doomed].filter(({ changedThere }) => changedThere),
  };
}
