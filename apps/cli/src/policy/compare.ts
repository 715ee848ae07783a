import { type ApiClient, pullPolicy } from '@forkless/contracts';
import { statusOf } from '../api/connection';
import { CliError } from '../errors';
import { itemsOf } from './items';
import { lockPath } from './lock-file';
import { type Pair, pairUp } from './pairs';
import type { Folder } from './read-folder';

export interface Server {
  readonly api: ApiClient;
  readonly org: string;
}

/** Lays the folder beside the server's policy, once it is sure that they are of one organization. */
export async function compare(
  { api, org }: Server,
  folder: Folder,
): Promise<{ etag: string; pairs: Pair[] }> {
  const { dir, lock } = folder;
  if (lock && lock.organization !== org) {
    throw new CliError(
      `${dir} holds the policy of ${lock.organization}, but the token is for ${org}. Use another token or folder. To copy the policy to ${org}, delete ${lockPath(dir)} first.`,
    );
  }
  const policy = await api(pullPolicy, { params: { org } }).catch((error: unknown) => {
    throw statusOf(error) === 404
      ? new CliError('This server is too old for `forkless policy`. Upgrade it, or use `forkless baseline`.')
      : error;
  });
  return { etag: policy.etag, pairs: pairUp(folder, itemsOf(policy)) };
}
