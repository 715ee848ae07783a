import { Refusal } from '@forkless/model';
import { expandTemplate, templateRoot } from './git/git-upstream';
import { checkLiteralHost, checkLocalPath } from './net/guard';
import type { GuardSettings } from './open-upstream';

// Placeholders stay out of the host: callers choose their values, and the credential goes to that host.
const REGISTRY = /^https?:\/\/[^/?#@{}\s\\]+(\/[^?#{}\s\\]*)?$/;
const GIT = /^git\+(https?:\/\/[^/?#@{}\s\\]+|file:\/\/)\/[^?#\s\\]*$/;
const GIT_WITHOUT_PREFIX = /^https?:.*(\{name\}|\.git\/?$)/;
const SAMPLE = { namespace: 'a', name: 'b', provider: 'c' };

export const GIT_ADVICE =
  'For a git repository, put git+ before the URL and {name} in its path, as in git+https://git.example.com/terraform-{provider}-{name}.';

function parse(text: string): URL | undefined {
  if (REGISTRY.test(text)) return URL.parse(text) ?? undefined;
  const template = text.slice('git+'.length);
  const hasStray = /[{}]|%2f|%00/i.test(text.replace(/\{(namespace|name|provider)\}/g, ''));
  if (!GIT.test(text) || !text.includes('{name}') || hasStray || !URL.canParse(template)) return undefined;
  return expandTemplate(template, SAMPLE);
}

/** Refuses an organization's upstream that could never work, and gives its origin. Each fetch is guarded again. */
export function checkUpstreamUrl(text: string, settings: GuardSettings): string {
  if (GIT_WITHOUT_PREFIX.test(text))
    throw new Refusal('invalid_request', `This is no module registry's URL. ${GIT_ADVICE}`);
  const url = parse(text);
  if (!url) {
    throw new Refusal(
      'invalid_request',
      "An upstream is a module registry's http(s) URL, or git+https and a template whose path holds {name}, and perhaps {namespace} and {provider}. Give a password or token as the credential, not in the URL.",
    );
  }
  if (url.protocol === 'file:')
    checkLocalPath(templateRoot(text.slice('git+'.length)), settings.localUpstreamDirs);
  else checkLiteralHost(url, settings.privateNetworks);
  return url.origin;
}
