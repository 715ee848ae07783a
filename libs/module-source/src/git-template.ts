import type { ModuleAddress } from './address';
import { stepsOf } from './repository';
import { tagVersion } from './tag-version';

/** `git+URL[//folder][?ref=tag]`. Each part may hold `{namespace}`, `{name}` and `{provider}`. */
export interface GitTemplate {
  /** The repository's URL, without the user and password of an http(s) one. */
  readonly repository: string;
  /** Where the module lies in it, or `.`. */
  readonly folder: string;
  /** It holds `{version}` once. */
  readonly tag: string;
  /** Where `//` may just be a doubled slash in the repository's path: that reading, for when this one finds no repository. */
  readonly unsplit?: GitTemplate;
}

export const TEMPLATE_EXAMPLE =
  'git+https://git.example.com/acme/modules.git//modules/{name}?ref={name}/v{version}';
const PLACEHOLDER = /\{(namespace|name|provider)\}/g;

const VERSION = '{version}';
const SAMPLE = { namespace: 'a', name: 'b', provider: 'c' };
const USER_INFO = /^(git\+https?:\/\/)[^/]*@/;
// Slashes at the start of the path, as in file:///, have no repository before them.
const PARTS = /^git\+((?:https?|ssh|file):\/\/[^/?]*\/*)([^?]*?)(?:\/\/([^?]*))?(?:\?(.*))?$/s;

export const fillIn = (text: string, address: ModuleAddress): string =>
  text.replace(PLACEHOLDER, (_, part: keyof ModuleAddress) => address[part]);

/** The template, or what is wrong with it, as a clause. That never repeats the text, which may hold a secret. */
export function parseGitTemplate(written: string): GitTemplate | string {
  const text = written.replace(USER_INFO, '$1');
  const [, start, path = '', subdir, query = ''] = PARTS.exec(text) ?? [];
  if (!start) return 'it does not start with git+ and an https, http, ssh or file URL';
  const params = new URLSearchParams(query.replaceAll('+', '%2B'));
  if ([...params.keys()].some((key) => key !== 'ref' && key !== 'depth') || params.getAll('ref').length > 1)
    return 'after the question mark it takes one ref=, and nothing else';
  const template = {
    repository: start + path,
    folder: stepsOf(subdir ?? '').join('/') || '.',
    tag: params.get('ref')?.replace(/^refs\/tags\//, '') ?? VERSION,
  };
  const problem = text.includes('#') ? 'it holds a #' : (placeProblem(template) ?? tagProblem(template.tag));
  if (problem) return problem;
  if (template.folder === '.' || query || path.endsWith('.git')) return template;
  return { ...template, unsplit: { repository: `${start}${path}//${subdir}`, folder: '.', tag: VERSION } };
}

function placeProblem({ repository, folder, tag }: GitTemplate): string | undefined {
  const all = [repository, folder, tag].join(' ');
  if (/[{}]/.test(fillIn(all, SAMPLE).replaceAll(VERSION, '')))
    return 'its placeholders can only be {namespace}, {name}, {provider} and {version}, in lower case';
  if ((repository + folder).includes(VERSION)) return '{version} belongs in the tag, after ?ref=';
  if (!all.includes('{name}')) return 'it needs {name} in its path, its //folder or its ?ref=';
  if (!URL.canParse(fillIn(repository, SAMPLE))) return "its repository's URL is not valid";
  if (folder.split('/').includes('..') || /[*\\\p{Cc}]/u.test(folder))
    return 'its //folder cannot hold .., * or a backslash';
  return undefined;
}

function tagProblem(tag: string): string | undefined {
  if (tag.includes('//')) return 'its //folder belongs before the question mark';
  if (tag.split(VERSION).length !== 2) return 'its ?ref= needs {version} once, since versions are tags';
  if (/\}\{version\}|\{version\}\{/.test(tag))
    return 'its ?ref= needs a sign such as / or - between {version} and another placeholder';
  const sample = fillIn(tag, SAMPLE).replace(VERSION, '1.0.0');
  return /^\w[\w./+@-]*$/.test(sample) && !/\.\.|\/\.|[/.]$/.test(sample)
    ? undefined
    : "its ?ref= is no tag's name: use letters and digits, with . _ - + @ and / inside";
}

export const tagOf = ({ tag }: GitTemplate, address: ModuleAddress, version: string): string =>
  fillIn(tag, address).replace(VERSION, () => version);

/** Gives what stands for `{version}` in a tag of the module, such as `v1.2`. Letter case does not matter. */
export function versionReader(
  { tag: pattern }: GitTemplate,
  address: ModuleAddress,
): (tag: string) => string | undefined {
  const [before = '', after = ''] = fillIn(pattern, address).toLowerCase().split(VERSION);
  const hasOwnV = /v\{version\}/i.test(pattern);
  // In 1.0.0-private-vpc, "private" could be a pre-release of vpc, or the start of another module's name.
  const nameFollows = /\{version\}[\w.+-]*\{/.test(pattern);
  return (tag) => {
    const lower = tag.toLowerCase();
    if (!lower.startsWith(before) || !lower.endsWith(after)) return undefined;
    const name = tag.slice(before.length, tag.length - after.length);
    const isOthers = (hasOwnV && /^v/i.test(name)) || (nameFollows && /[+-]/.test(name));
    return isOthers || !tagVersion(name) ? undefined : hasOwnV ? `v${name}` : name;
  };
}
