import type { PackageFiles } from '@forkless/engine';
import type { ModuleAddress } from '@forkless/model';
import { callsOf, treeOf } from '../validate/calls';
import type { ValidateRun } from '../validate/check-validate';
import { ClientRun } from '../validate/client-run';

export interface Fork {
  readonly title: string;
  readonly address: ModuleAddress;
  readonly upstream: PackageFiles;
  readonly fork: PackageFiles;
}

/** What the first client finds wrong with these directories of the fork itself. Undefined if it cannot be asked. */
export async function forkErrors(
  run: ValidateRun,
  { title, address, fork }: Fork,
  dirs: readonly string[],
): Promise<string[] | undefined> {
  const code = new Map([...fork].filter(([path]) => !/(^|\/)_?examples?\//i.test(path)));
  const subject = { title, address, source: code, after: code, dirs: [...new Set(dirs)] };
  const tree = await treeOf(run.upstream, [subject], 'source');
  const calls = callsOf(subject, tree);
  const [client] = run.clients;
  if (!client || calls.some(({ dir }) => tree.missingModules(dir).length > 0)) return undefined;
  return new ClientRun(client, run.providers, tree).errors(calls);
}
