import { deleteVersionNotice, listVersionUsers, putVersionNotice } from '@forkless/contracts';
import type { VersionNotice } from '@forkless/model';
import { allPages, type ServerOptions, signedIn } from '../api/connection';
import type { Result } from '../program/result';
import { lines } from '../terminal/text';
import { releaseNamed, unlessServerIsOlder } from './target';
import { usersText } from './users-text';

export interface NoticeOptions extends ServerOptions {
  readonly reason: string;
}

const EFFECTS = {
  deprecated: 'It is still served, and `forkless verify` warns of it.',
  withdrawn: 'It is no longer served. Installed copies stay, and `forkless verify` fails on them.',
};

export async function putNotice(
  target: string,
  status: VersionNotice['status'],
  options: NoticeOptions,
): Promise<Result> {
  const { module, version, path } = releaseNamed(target);
  const { api, org, scopes } = await signedIn(options);
  const params = { org, ...path };
  // First, so that a failure here cannot hide that the change was made.
  const users = scopes.includes('read')
    ? await allPages((query) => api(listVersionUsers, { params, query })).catch(unlessServerIsOlder)
    : null;
  await api(putVersionNotice, { params, body: { status, reason: options.reason } }).catch(
    unlessServerIsOlder,
  );
  return {
    json: { module, version, status, users },
    text: lines(`${module} ${version} is ${status}. ${EFFECTS[status]}`, users && usersText('it', users)),
  };
}

export async function reinstate(target: string, options: ServerOptions): Promise<Result> {
  const { module, version, path } = releaseNamed(target);
  const { api, org } = await signedIn(options);
  await api(deleteVersionNotice, { params: { org, ...path } }).catch(unlessServerIsOlder);
  return { json: { module, version, status: null }, text: `${module} ${version} is reinstated.` };
}
