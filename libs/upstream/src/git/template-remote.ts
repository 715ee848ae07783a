import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type ModuleAddress, Refusal } from '@forkless/model';
import { fillIn, type GitTemplate, parseGitTemplate, TEMPLATE_EXAMPLE } from '@forkless/module-source';
import { type Access, checkLocalPath } from '../net/guard';
import { unavailable } from '../refusals';
import { originOf, type Remote } from './remote';

export const badTemplate = (cause: string): Refusal =>
  new Refusal(
    'invalid_request',
    `An upstream is a module registry's http(s) URL, or a git template such as ${TEMPLATE_EXAMPLE}, whose folder and ref are optional. This is neither: ${cause}.`,
  );

export function requireTemplate(text: string): GitTemplate {
  const template = parseGitTemplate(text);
  if (typeof template === 'string') throw badTemplate(template);
  return template;
}

/** Whether all of its modules lie in the same repository. */
export const hasOneRepository = ({ repository }: GitTemplate): boolean => !repository.includes('{');

/** The folder that all of a `file://` template's repositories lie in, or its one repository. */
export const templateRoot = ({ repository }: GitTemplate): string =>
  fileURLToPath(repository.replace(/[^/]*\{.*$/, ''));

/** Git hosts ignore letter case in a repository's name, so a folder of repositories does too. */
function inDiskSpelling(root: string, url: URL): URL {
  const steps = fileURLToPath(url).slice(root.length).split(sep);
  const path = steps.reduce((dir, step) => {
    if (existsSync(join(dir, step)) || !existsSync(join(dir, sep))) return join(dir, step);
    const spellings = [step.toLowerCase(), `${step.toLowerCase()}.git`];
    return join(
      dir,
      readdirSync(dir)
        .sort()
        .find((name) => spellings.includes(name.toLowerCase())) ?? step,
    );
  }, root);
  return pathToFileURL(path);
}

/** The repository that holds a module. */
export function remoteOf(
  template: GitTemplate,
  address: ModuleAddress,
  given: Omit<Access, 'origin'>,
  signal?: AbortSignal,
): Remote {
  const url = new URL(fillIn(template.repository, address));
  const access = { ...given, origin: originOf(url) };
  if (url.protocol !== 'file:') return { url, access, signal };
  if (!access.trusted) checkLocalPath(templateRoot(template), access.localDirs);
  const root = hasOneRepository(template) ? dirname(templateRoot(template)) : templateRoot(template);
  if (!existsSync(root)) throw unavailable('its folder of repositories is missing');
  const found = hasOneRepository(template) ? url : inDiskSpelling(root, url);
  // The operator's repository may itself be a link to anywhere.
  const own = access.trusted ? [root, fileURLToPath(found)] : [];
  return { url: found, access: { ...access, localDirs: [...access.localDirs, ...own] }, signal };
}
