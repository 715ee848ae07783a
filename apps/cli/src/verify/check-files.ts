import { matchesGlob } from '@forkless/engine';
import { isConfigFile, isOverrideFile } from '@forkless/engine/reader';
import type { FileDifferences } from './compare-files';
import { type Finding, REFRESH } from './findings';

// What modules write beside themselves during a plan: archives to upload, and their build scripts' leavings.
const PLAN_OUTPUT = ['*.zip', '*.plan.json', '*__pycache__/*.pyc', '*.DS_Store'];

// When two calls use one package, the client's second copy lacks these.
const isHidden = (path: string): boolean => /(^|\/)\./.test(path);

export function checkFiles(
  { edited, removed, added }: FileDifferences,
  ignore: readonly string[] = [],
): { findings: Finding[]; notes: string[] } {
  const globs = [...PLAN_OUTPUT, ...ignore];
  const isIgnored = (path: string): boolean =>
    !isConfigFile(path) && globs.some((glob) => matchesGlob(glob, path));
  const findings: Finding[] = [
    ...added.filter((path) => !isIgnored(path)).map(addedFinding),
    ...edited.map((path): Finding => ({
      code: 'file_edited',
      path,
      message: `${path} was edited. ${REFRESH}`,
    })),
    ...removed
      .filter((path) => !isHidden(path))
      .map((path): Finding => ({ code: 'file_removed', path, message: `${path} was removed. ${REFRESH}` })),
  ];
  return {
    findings,
    notes: added
      .filter(isIgnored)
      .map((path) => `${path} is taken for a plan's output, and was not checked.`),
  };
}

function addedFinding(path: string): Finding {
  if (isOverrideFile(path)) {
    return {
      code: 'override_added',
      path,
      message: `The override file ${path} was added, and can undo any rule. ${REFRESH}`,
    };
  }
  const cure = isConfigFile(path) ? REFRESH : 'Delete it or, if a plan writes it, name it in --ignore.';
  return { code: 'file_added', path, message: `${path} was added. ${cure}` };
}
