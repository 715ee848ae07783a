import { withoutManifests } from '@forkless/artifact';
import type { PackageFiles } from '@forkless/engine';
import { isConfigFile } from '@forkless/engine/reader';
import { MANIFEST_FILE, Refusal } from '@forkless/model';
import { nearestRelease } from '@forkless/unfork';
import { readFork } from '@forkless/upstream';
import type { AnalysisWork } from './analysis-work';

function checkIsModule(files: PackageFiles): void {
  if (![...files.keys()].some(isConfigFile)) {
    throw new Refusal(
      'invalid_package',
      'The fork holds no .tf or .tofu file. Check the URL, its //folder and the branch.',
    );
  }
  // Its rule would repeat the checks and the vendored modules that every download adds again.
  if (files.has(MANIFEST_FILE)) {
    throw new Refusal(
      'invalid_package',
      `The fork holds ${MANIFEST_FILE}, so it began as a module that Forkless served. Run \`forkless unfork\` on a checkout of it, which tells your edits from those of Forkless.`,
    );
  }
}

/** All in one part, since the fork's files and the token are not kept. */
export const importFork: AnalysisWork<'fork_import'> = {
  async nextPart({ fork: location, hasToken, module, version, sourceWarning, ...options }, state, tools) {
    const { settings, upstream, token, signal, compute, report } = tools;
    if (hasToken && !token)
      throw new Refusal('internal', 'The job queue lost this import, and its token with it. Start it again.');
    await report({ ...state, stage: 'fetching_fork' });
    const { files, commit } = await readFork(location, token, settings, signal);
    checkIsModule(files);
    const fork = withoutManifests(files);

    await report({ ...state, stage: 'fetching_upstream' });
    const found = version
      ? { version, source: await upstream.fetchPackage(module, version) }
      : await nearestRelease(upstream, module, fork, (release) => compute('distance', { fork, release }));

    await report({ ...state, stage: 'comparing' });
    const derived = await compute('unfork', {
      ...options,
      release: { module, version: found.version },
      upstream: withoutManifests(found.source.files),
      fork,
    });
    if (sourceWarning) derived.warnings.push({ code: 'source_refused', message: sourceWarning });
    const result = { commit, found_by: version ? ('given' as const) : ('nearest' as const), ...derived };
    return { state: { stage: 'done', error: null, result }, done: true };
  },
  afterFailure: (_, { message }) => ({ state: { stage: 'done', error: message, result: null }, done: true }),
};
