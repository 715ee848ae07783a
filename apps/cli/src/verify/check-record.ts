import { matchesGlob } from '@forkless/engine';
import type { DeclaredCall } from '@forkless/engine/reader';
import { satisfies } from '@forkless/model';
import { type ModuleSource, parseSource, printSource } from '@forkless/module-source';
import type { Finding } from './findings';
import type { ModuleRecord } from './module-records';
import { cleanPath, isSameSource } from './same-source';

const notInstalled = (cause: string): Finding => ({
  code: 'not_installed',
  message: `${cause} Run \`terraform init\`.`,
});

export const ADDED_SINCE_INIT = notInstalled('It was added since the last `init`.');

const shown = (source: string): string => printSource(parseSource(source));

/** Why `init` would install the call again, if it would. It is enough that one client's reading fits. */
export function changeSinceInit(
  record: ModuleRecord,
  { sources, versions }: DeclaredCall,
): Finding | undefined {
  const changes = sources.map((source, index) => {
    const version = versions[index];
    if (source !== undefined && !isSameSource(source, record.Source))
      return notInstalled(`Its source has changed: the last \`init\` installed ${shown(record.Source)}.`);
    if (typeof version !== 'string' || satisfies(record.Version, version)) return undefined;
    return notInstalled(
      `It asks for version "${version}", but the last \`init\` installed ${record.Version || 'no version'}.`,
    );
  });
  return changes.includes(undefined) ? undefined : changes[0];
}

export const notesOn = ({ sources, versions }: DeclaredCall): string[] =>
  [...sources, ...versions].includes(undefined)
    ? ['Its source or version is computed, so only the client can tell whether that has changed.']
    : [];

export const misdirected = ({ Key, Source, Dir }: ModuleRecord): Finding => ({
  code: 'wrong_package',
  message: `modules.json sends ${Key} to "${Dir}", which is not where ${shown(Source)} lies. Delete .terraform/modules and run \`terraform init\`.`,
});

/** Given `link/../a`, a client lists the files where the link leads, and then reads those names from `a`. */
export const hasDetour = ({ Dir }: ModuleRecord): boolean =>
  /(^|\/)\.\.(\/|$)/.test(Dir.replaceAll('\\', '/').replace(/^(\.\.(\/|$))*/, ''));

const stepsOf = (path: string): string[] => path.split('/').filter((step) => step && step !== '.');

/** Whether `dir`, a path from the folder of a call's package, is the directory that its source names. */
export function isNamedDirectory(source: ModuleSource, dir: string): boolean {
  const named = stepsOf(source.kind === 'local' ? '.' : cleanPath(source.subdir));
  const steps = stepsOf(dir);
  // A registry may answer with one folder of a repository, whose path then comes first.
  const own = source.kind === 'registry' ? steps.slice(Math.max(0, steps.length - named.length)) : steps;
  return (
    steps[0] !== '..' &&
    own.length === named.length &&
    named.every((glob, index) => matchesGlob(glob, own[index] ?? ''))
  );
}
