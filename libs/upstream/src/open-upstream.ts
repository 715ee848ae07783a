import { unescape } from 'node:querystring';
import type { Settings } from '@forkless/settings';
import { withExampleModule } from './example-module';
import { GitUpstream } from './git/git-upstream';
import { RegistryUpstream } from './registry/registry-upstream';
import type { Upstream } from './upstream';

export type GuardSettings = Pick<Settings, 'privateNetworks' | 'localUpstreamDirs' | 'proxy'>;

const USER_INFO = /^((?:git\+)?https?:\/\/)([^/]*)@/;

/** The operator's upstream. A credential in its URL is taken out, and sent as a header. */
export function openUpstream(settings: GuardSettings & Pick<Settings, 'upstream'>): Upstream {
  const credential = USER_INFO.exec(settings.upstream)?.[2];
  const url = settings.upstream.replace(USER_INFO, '$1');
  return withExampleModule(open(url, credential && unescape(credential), true, settings));
}

/** An organization's upstream: its own address is guarded too. */
export function openTenantUpstream(
  url: string,
  credential: string | undefined,
  settings: GuardSettings,
): Upstream {
  return open(url, credential, false, settings);
}

function open(
  url: string,
  credential: string | undefined,
  trusted: boolean,
  settings: GuardSettings,
): Upstream {
  const isGit = url.startsWith('git+');
  const access = {
    trusted,
    authorization: credential && authorization(credential, isGit),
    privateNetworks: settings.privateNetworks,
    localDirs: settings.localUpstreamDirs,
    proxy: settings.proxy,
  };
  if (isGit) return new GitUpstream(url.slice('git+'.length), access);
  const base = new URL(url.replace(/\/?$/, '/'));
  return new RegistryUpstream(base, { ...access, origin: base.origin });
}

export function authorization(credential: string, isGit: boolean): string {
  if (!credential.includes(':') && !isGit) return `Bearer ${credential}`;
  // GitHub and GitLab take a token as the password of any user.
  const pair = credential.includes(':') ? credential : `x-access-token:${credential}`;
  return `Basic ${Buffer.from(pair).toString('base64')}`;
}
