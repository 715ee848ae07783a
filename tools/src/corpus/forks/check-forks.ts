import { join, posix } from 'node:path';
import { parseRuleFile, providerSchemas } from '@forkless/catalog';
import { type PackageFiles, patchPackage, type RuleDefinition } from '@forkless/engine';
import { type Difference, INVALID_FORK, isAside } from '@forkless/engine/unfork';
import { exactVersion, parseAddress, Refusal, sortVersions } from '@forkless/model';
import { buildPackage, localPolicy, upstreamModules } from '@forkless/pipeline';
import { cleanUp } from '@forkless/testing';
import { fitOf, unfork } from '@forkless/unfork';
import { readLocalCommit } from '@forkless/upstream';
import type { Subjects } from '../patched-module';
import { repositoryOf } from '../repositories';
import type { Tally } from '../tally';
import { checkValidate, type ValidateRun } from '../validate/check-validate';
import type { PatchedPackage } from '../validate/calls';
import { commitsOf, resolved, tagsAfter } from './commits';
import { type Fork, forkErrors } from './fork-errors';
import { isReadable, oracleDifferences } from './oracle-differences';

const COMMITS_PER_SUBJECT = 6;
/** Some histories are mostly older than HCL 2. */
const MAX_TRIED = 40;

const patch = (files: PackageFiles, definition: RuleDefinition) =>
  patchPackage({ files, rules: [{ definition }], schemas: providerSchemas() });

/** To call a fork invalid is a fault, unless the client refuses it too. */
async function countRefusal(
  run: ValidateRun,
  fork: Fork,
  unexpressed: readonly Difference[],
  kind: string,
  tally: Tally,
): Promise<void> {
  const reasons = unexpressed.map(({ where, why }) => `${where}: ${why}`).join('. ');
  tally.note(`${fork.title}: ${reasons.slice(0, 300)}`);
  if (!unexpressed.every(({ why }) => why.startsWith(INVALID_FORK))) {
    tally.count(`${kind} that unfork cannot express`);
    return;
  }
  const dirs = unexpressed.map(({ where }) => posix.dirname(where.replace(/.* in /, '')));
  const found = await forkErrors(run, fork, dirs);
  const errors = found?.some((error) => error.includes('query available provider')) ? undefined : found;
  if (errors?.length === 0) tally.fault(`${fork.title} is valid, and unfork refuses it`);
  else if (errors) tally.note(`The client says: ${errors.join(' ').slice(0, 300)}`);
  tally.count(
    `${kind} that unfork calls invalid, ${errors ? 'as the client does' : 'and the client cannot load'}`,
  );
}

/** Gives the rule, if there is one and it gives the fork. */
async function roundTrip(
  run: ValidateRun,
  subject: Fork,
  kind: string,
  tally: Tally,
): Promise<RuleDefinition | undefined> {
  const { title, upstream, fork } = subject;
  tally.count(kind);
  const { rule, unexpressed, leftOut } = unfork({ id: 'fork', upstream, fork });
  if (unexpressed.length > 0) {
    await countRefusal(run, subject, unexpressed, kind, tally);
    return undefined;
  }
  const definition = rule && parseRuleFile(rule.text);
  const patched = definition && patch(upstream, definition);
  const differences =
    patched?.ok === false
      ? ['its rule fails']
      : await oracleDifferences(patched?.files ?? upstream, fork, leftOut);
  if (differences.length > 0) {
    tally.fault(`${title} comes back different: ${differences.join('; ').slice(0, 3000)}`);
    return undefined;
  }
  tally.count(`${kind} that come back equal`);
  if (!definition) tally.count(`${kind} that need no rule`);
  tally.count('edits', definition?.edits.length ?? 0);
  tally.highest('edits in the largest rule', definition?.edits.length ?? 0);
  return definition;
}

/** Only a whole build sees the modules that a release calls. One that the corpus lacks says nothing. */
async function breaksNestedCall(
  run: ValidateRun,
  definition: RuleDefinition,
  files: PackageFiles,
): Promise<boolean> {
  const built = await buildPackage({
    source: { files, date: new Date(0).toISOString(), commit: null },
    module: null,
    version: null,
    policy: localPolicy({ rules: [{ definition, definedBy: 'organization' }] }),
    organization: null,
    host: null,
    controlsUrl: '',
    modules: upstreamModules(run.upstream),
  }).catch(unlessRefused);
  return 'ok' in built && !built.ok;
}

/** Gives the patched release, if the rule changes it. */
async function carry(
  run: ValidateRun,
  definition: RuleDefinition,
  fork: Fork,
  release: PackageFiles,
  kind: string,
  tally: Tally,
): Promise<PatchedPackage[]> {
  const { status: alone } = fitOf({ definition }, release);
  const isRefused = alone.startsWith('applies') && (await breaksNestedCall(run, definition, release));
  const status = isRefused ? 'is refused for a nested call' : alone;
  tally.count(`${kind}, on the next release: ${status.replaceAll('_', ' ')}`);
  if (!status.startsWith('applies')) return [];
  const { files, patchedDirs, localCalls } = patch(release, definition);
  const changed = [...files.keys(), ...release.keys()]
    .filter((path) => files.get(path) !== release.get(path))
    .map(posix.dirname);
  const reached = [
    ...changed,
    ...localCalls.filter(({ to }) => changed.includes(to)).map(({ from }) => from),
  ];
  const hadCode = (dir: string) =>
    [...release.keys()].some((path) => path.endsWith('.tf') && posix.dirname(path) === dir);
  // A fork may change the inputs, so the examples need not fit it.
  const shipped = (all: PackageFiles) =>
    new Map([...all].filter(([path]) => !isAside(path) || !path.endsWith('.tf')));
  const dirs = patchedDirs.filter(
    (dir) => reached.includes(dir) && hadCode(dir) && !isAside(`${dir}/main.tf`),
  );
  const { title, address } = fork;
  const errorsOfFork = (dir: string) => forkErrors(run, fork, [dir]);
  return [{ title, address, source: shipped(release), after: shipped(files), dirs, errorsOfFork }];
}

/**
 * Takes real commits as forks of their parents, and each reversed as well. The next release has a commit's own change
 * already, so it is the reversed ones that show a rule being carried.
 */
export async function checkForks(
  run: ValidateRun & { dir: string; subjects: Subjects },
  tally: Tally,
): Promise<void> {
  const authors = new Set<string>();
  const carried: PatchedPackage[] = [];
  for (const [name] of run.subjects) {
    const address = parseAddress(name);
    const gitDir = join(run.dir, repositoryOf(address).replace('/', '+'), 'repo');
    const read = async (revision: string) =>
      (await readLocalCommit(gitDir, resolved(gitDir, revision))).files;
    let taken = 0;
    for (const id of commitsOf(gitDir).slice(0, MAX_TRIED)) {
      if (taken === COMMITS_PER_SUBJECT) break;
      const [parent, commit] = await Promise.all([read(`${id}~1`), read(id)]).catch(unlessRefused);
      if (!parent || !commit || !(await isReadable(shippedCode(parent), shippedCode(commit)))) {
        tally.count("commits passed over, since git or HashiCorp's parser cannot read a side");
        continue;
      }
      taken++;
      authors.add(address.namespace.toLowerCase());
      const tags = new Map(tagsAfter(gitDir, id).map((tag) => [exactVersion(tag) ?? '', tag]));
      const later = sortVersions(tags.keys())
        .reverse()
        .map((version) => tags.get(version) ?? '');
      const title = `${name} ${id.slice(0, 10)}`;
      const forks = [
        ['commits', { title, address, upstream: parent, fork: commit }, later[0]],
        [
          'reversed commits',
          { title: `${title} reversed`, address, upstream: commit, fork: parent },
          later.find((tag) => resolved(gitDir, tag) !== id),
        ],
      ] as const;
      for (const [kind, fork, next] of forks) {
        try {
          const definition = await roundTrip(run, fork, kind, tally);
          const [release] = definition && next ? await Promise.all([read(next)]).catch(unlessRefused) : [];
          if (definition && release)
            carried.push(...(await carry(run, definition, fork, release, kind, tally)));
        } catch (error) {
          tally.fault(`${fork.title}: ${error instanceof Error ? error.stack : String(error)}`);
        }
      }
    }
  }
  tally.count('authors', authors.size);
  await checkValidate(run, carried, tally).finally(cleanUp);
}

const shippedCode = (files: PackageFiles): PackageFiles =>
  new Map([...files].filter(([path]) => !isAside(path)));

function unlessRefused(error: unknown): [] {
  if (error instanceof Refusal) return [];
  throw error;
}
