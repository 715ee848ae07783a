import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isConfigFile } from '@forkless/engine/reader';
import { CliError, UsageError } from '../errors';
import { pathWithin, realPath } from '../files/real-path';
import { requireFolder } from '../files/text-file';
import { pathFrom } from '../files/walk';
import type { Rewrite } from '../files/write-together';
import type { ForklessHosts } from '../sources/forkless-hosts';
import { TERRAGRUNT_FILE } from '../sources/source-files';
import { lines } from '../terminal/text';
import { modulesDirOf } from '../verify/module-records';
import { planCopies } from './copies';
import { checkIgnored } from './ignored-files';
import type { Copy, Remarks } from './model';
import { warnOfMovedPaths } from './moved-paths';
import { checkOtherFiles } from './other-files';
import type { Change } from './point-calls';
import { rewriteCallers } from './rewrite-callers';
import { servedCalls } from './served-calls';
import { terragruntUnit } from './terragrunt-unit';

export interface EjectionOptions {
  readonly into?: string;
  readonly ignore?: readonly string[];
}

export interface Ejection extends Omit<Remarks, 'problems'> {
  /** The configuration's real folder. Files' paths are from there. */
  readonly root: string;
  readonly copies: readonly Copy[];
  readonly files: readonly Rewrite[];
  readonly changed: readonly Change[];
}

/** Writes nothing. It throws unless every call to Forkless that the configuration has installed can be ejected. */
export async function planEjection(
  dir: string,
  options: EjectionOptions,
  hosts: ForklessHosts,
): Promise<Ejection> {
  requireFolder(dir);
  const root = realPath(dir);
  const into = targetFolder(root, options.into);
  const remarks: Remarks = { problems: [], warnings: [], left: [] };

  const isUnit = existsSync(join(root, TERRAGRUNT_FILE));
  const hasCalls = !isUnit || readdirSync(root).some(isConfigFile);
  const served = [
    ...(isUnit ? terragruntUnit(root, hosts, remarks) : []),
    ...(hasCalls ? await servedCalls(root, options.ignore, hosts, remarks) : []),
  ];
  refuseIfAny(remarks, 'If the server is gone, undo the change to the call or the file instead.');

  const byDigest = planCopies(served, into, remarks);
  const copies = [...byDigest.values()];
  const { files, changed } = rewriteCallers(root, byDigest, remarks);
  if (files.length > 0)
    checkIgnored(
      root,
      copies,
      files.map(({ path }) => path),
      remarks,
    );
  refuseIfAny(remarks);

  for (const copy of copies) warnOfMovedPaths(root, copy, remarks);
  checkOtherFiles(root, files, hosts, remarks);
  return { root, copies, files, changed, left: remarks.left, warnings: remarks.warnings };
}

function targetFolder(root: string, typed: string | undefined): string {
  if (typed?.trim() === '') throw new UsageError('--into is empty. Name a folder, such as vendor.');
  const into = realPath(typed ?? join(root, 'vendor'));
  const path = pathFrom(root, into);
  if (pathWithin(modulesDirOf(root), into) || /(^|\/)\.(git|terraform|terragrunt-cache)(\/|$)/.test(path))
    throw new UsageError(
      `${path} is a tool's own folder, which is never committed. Name another with --into.`,
    );
  if (/[\\?\p{Cc}]|[$%]\{/u.test(path))
    throw new UsageError(
      'A source cannot hold \\, ?, ${, %{ or a control character. Name another folder with --into.',
    );
  let existing = into;
  while (!existsSync(existing)) existing = dirname(existing);
  if (!statSync(existing).isDirectory())
    throw new CliError(`${pathFrom(root, existing)} is a file. Name a folder with --into.`);
  return into;
}

function refuseIfAny({ problems }: Remarks, last?: string): void {
  if (problems.length === 0) return;
  const causes = problems.map(({ call, message }) => `  ${call}: ${message}`);
  throw new CliError(lines('Nothing was ejected.', ...causes, last), { problems });
}
