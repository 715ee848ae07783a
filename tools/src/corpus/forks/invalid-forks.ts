import { posix } from 'node:path';
import type { PackageFiles } from '@forkless/engine';
import { type Difference, INVALID_FORK } from '@forkless/engine/unfork';
import type { ModuleAddress } from '@forkless/model';
import { cleanUp } from '@forkless/testing';
import { callsOf, treeOf } from '../validate/calls';
import type { ValidateRun } from '../validate/check-validate';
import { ClientRun } from '../validate/client-run';

export interface RefusedFork {
  readonly title: string;
  readonly address: ModuleAddress;
  readonly files: PackageFiles;
  readonly unexpressed: readonly Difference[];
}

/** Whether `unfork` calls the fork invalid, and the client reports an error in the same file that names the same thing. */
export async function isConfirmedInvalid(
  run: ValidateRun,
  { title, address, files, unexpressed }: RefusedFork,
): Promise<boolean> {
  const [client] = run.clients;
  if (!client || !unexpressed.every(({ why }) => why.startsWith(INVALID_FORK))) return false;
  const faults = unexpressed.map(({ where, why }) => ({
    file: where.replace(/.* in /, ''),
    name: /would \w+ (?:to |on |pass )?"?(?:[\w-]+[./])*([\w-]+)/.exec(why)?.[1] ?? why,
  }));
  const code = new Map([...files].filter(([path]) => !/(^|\/)_?examples?\//i.test(path)));
  const dirs = [...new Set(faults.map(({ file }) => posix.dirname(file)))];
  const subject = { title, address, source: code, after: code, dirs };
  const tree = await treeOf(run.upstream, [subject], 'source');
  const validation = new ClientRun(client, run.providers, tree);
  const errors: string[] = [];
  try {
    for (const call of callsOf(subject, tree))
      if (tree.missingModules(call.dir).length === 0) errors.push(...(await validation.errors([call])));
  } finally {
    await cleanUp();
  }
  return faults.some(({ file, name }) =>
    errors.some((error) => error.includes(file) && error.includes(name)),
  );
}
