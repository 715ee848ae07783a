import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type ServerOptions, signedIn } from '../api/connection';
import { digestOf } from '../baseline/baseline-text';
import { warningLine } from '../catalog/outcomes-text';
import { type FileProblem, FileProblems } from '../files/config-file';
import { writeText } from '../files/text-file';
import type { Result } from '../program/result';
import { plainText } from '../terminal/style';
import { lines } from '../terminal/text';
import { renewBaseLine } from './base-line';
import { compare } from './compare';
import { keyOf } from './items';
import { writeLock } from './lock-file';
import type { Pair } from './pairs';
import { pulledText } from './pulled-text';
import { readFolder } from './read-folder';

export interface PullOptions extends ServerOptions {
  readonly force?: boolean;
}

type Action = 'same' | 'written' | 'removed' | 'unpushed' | 'clash';

/** A file that the server never had stays, even by force: the folder holds its only copy. */
function actionFor({ local, remote, base, agree, changedHere, changedThere }: Pair, force: boolean): Action {
  if (!local) return 'written';
  if (agree) return 'same';
  if (!remote && base === undefined) return 'unpushed';
  if (force || !changedHere) return remote ? 'written' : 'removed';
  return changedThere || !local.item ? 'clash' : 'unpushed';
}

function clashesOf({ local, remote }: Pair): readonly FileProblem[] {
  if (!local?.item) return local?.problems ?? [];
  const there = remote ? "the server's copy changed too" : 'it was deleted on the server';
  return [
    {
      file: local.file,
      line: null,
      message: `${local.file} has changes that were not pushed, and ${there}.`,
    },
  ];
}

export async function pull(dir: string, options: PullOptions): Promise<Result> {
  const folder = readFolder(dir);
  const { repeats, warnings } = folder;
  if (repeats.length > 0) throw new FileProblems(repeats, 'Nothing was written.');
  const server = await signedIn(options);
  const { pairs } = await compare(server, folder);
  const steps = pairs.map((pair) => ({
    ...pair,
    file: pair.local?.file ?? join(dir, `${keyOf(pair)}.yaml`),
    action: actionFor(pair, options.force ?? false),
  }));
  const clashes = steps.filter(({ action }) => action === 'clash').flatMap(clashesOf);
  if (clashes.length > 0) {
    const cure =
      "Nothing was written. Compare with `forkless policy diff`, or add --force to replace every file that differs from the server's copy.";
    throw new FileProblems(clashes, cure);
  }

  for (const { action, file, local, remote } of steps) {
    if (action === 'removed') rmSync(file);
    else if (action === 'written' && remote) writeText(file, pulledText(remote, local));
    else if (local && remote) renewBaseLine(local, remote);
  }
  // Last, so that a pull which fails half way can simply be run again.
  writeLock(
    dir,
    server.org,
    pairs.flatMap(({ remote }) => (remote ? [[keyOf(remote), digestOf(remote.text)] as const] : [])),
  );

  const filesThatAre = (wanted: Action) =>
    steps.filter(({ action }) => action === wanted).map(({ file }) => file);
  const [written, removed, unpushed] = [
    filesThatAre('written'),
    filesThatAre('removed'),
    filesThatAre('unpushed'),
  ];
  return {
    json: { dir, organization: server.org, written, removed, unpushed, warnings },
    text: lines(
      ...[
        ...written.map((file) => `Wrote ${file}`),
        ...removed.map((file) => `Removed ${file}, which was deleted on the server`),
        ...unpushed.map((file) => `Kept ${file}, which has changes that were not pushed`),
      ].map(plainText),
      ...warnings.map(warningLine),
      `${dir} is up to date with ${server.org}.`,
    ),
  };
}
