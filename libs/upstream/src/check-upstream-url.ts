import { Refusal } from '@forkless/model';
import { fillIn } from '@forkless/module-source';
import { badTemplate, requireTemplate, templateRoot } from './git/template-remote';
import { checkLiteralHost, checkLocalPath } from './net/guard';
import type { GuardSettings } from './open-upstream';

const REGISTRY = /^https?:\/\/[^/?#@{}\s\\]+(\/[^?#{}\s\\]*)?$/;
const GIT_WITHOUT_PREFIX = /^(git::|git@|https?:.*(\{name\}|\.git\/?$))/;
const SAMPLE = { namespace: 'a', name: 'b', provider: 'c' };
const USER_INFO = /^[^/]*\/\/[^/]*@/;
const USE_CREDENTIAL = 'a password or token goes in the credential, not in the URL';

/** What the operator's template may have, but not an organization's. */
const NOT_FOR_ORGANIZATIONS: readonly (readonly [RegExp, string])[] = [
  [/^git\+ssh:/, "ssh would use the server's own keys, so give the repository's https URL"],
  [USER_INFO, USE_CREDENTIAL],
  // Callers choose the placeholders' values, and the credential goes to that host.
  [/^[^/]*\/\/[^/?]*\{/, 'its host cannot hold a placeholder'],
  [/^git\+(file:\/\/[^/]|https?:\/\/\/)/, 'a file URL has no host, and any other has one'],
  [/[\s\\]|%00|^[^?]*%2f/i, 'it cannot hold a space, a backslash, %2F or %00'],
];

export const GIT_ADVICE =
  'For a git repository, put git+ before the URL and {name} in its path, as in git+https://git.example.com/terraform-{provider}-{name} or git+https://git.example.com/modules.git//{name}.';

/** Refuses an organization's upstream that could never work, and gives its origin. Each fetch is guarded again. */
export function checkUpstreamUrl(text: string, settings: GuardSettings): string {
  if (GIT_WITHOUT_PREFIX.test(text))
    throw new Refusal('invalid_request', `This is no module registry's URL. ${GIT_ADVICE}`);
  const url = text.startsWith('git+') ? repositoryUrl(text, settings) : registryUrl(text);
  if (url.protocol !== 'file:') checkLiteralHost(url, settings.privateNetworks);
  return url.origin;
}

function registryUrl(text: string): URL {
  const url = REGISTRY.test(text) && URL.parse(text);
  if (url) return url;
  throw badTemplate(USER_INFO.test(text) ? USE_CREDENTIAL : "a registry's URL has only a host and a path");
}

function repositoryUrl(text: string, { localUpstreamDirs }: GuardSettings): URL {
  const template = requireTemplate(text);
  const cause = NOT_FOR_ORGANIZATIONS.find(([pattern]) => pattern.test(text))?.[1];
  if (cause) throw badTemplate(cause);
  const url = new URL(fillIn(template.repository, SAMPLE));
  if (url.protocol === 'file:') checkLocalPath(templateRoot(template), localUpstreamDirs);
  return url;
}
