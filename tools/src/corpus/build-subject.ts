import { posix } from 'node:path';
import { parseAddress, type ResolvedPolicy } from '@forkless/model';
import { buildPackage, upstreamModules } from '@forkless/pipeline';
import type { Upstream } from '@forkless/upstream';
import type { BuiltSubject } from './patched-module';

/** Builds a module as a download would, nested modules included. Throws the refusal if there is one. */
export async function build(upstream: Upstream, name: string, version: string, policy: ResolvedPolicy) {
  const module = parseAddress(name);
  const source = await upstream.fetchPackage(module, version);
  const built = await buildPackage({
    source,
    module,
    version,
    policy,
    organization: null,
    host: null,
    controlsUrl: 'https://forkless.example/controls',
    modules: upstreamModules(upstream),
  });
  if (!built.ok) throw built.refusal;
  return { ...built, module, source };
}

/** A build, with what it is to be compared with. */
export async function buildSubject(
  upstream: Upstream,
  name: string,
  version: string,
  policy: ResolvedPolicy,
): Promise<BuiltSubject> {
  const { module, source, manifest, ...built } = await build(upstream, name, version, policy);
  const { vendored, patched_dirs: patchedDirs } = manifest.build;
  const before = new Map(source.files);
  for (const copy of vendored.filter(({ kind }) => !kind)) {
    const { files } = await upstream.fetchPackage(parseAddress(copy.module), copy.version);
    // A copy may leave out what nothing calls.
    for (const [path, file] of files) {
      if (built.files.has(`${copy.path}/${path}`)) before.set(`${copy.path}/${path}`, file);
    }
  }
  const changes = [
    ...manifest.operational_rules.flatMap((rule) => rule.changes),
    ...manifest.controls.flatMap((control) => [...control.changes, ...(control.fixes ?? [])]),
  ];
  const isFiltered = (path: string) =>
    manifest.build.warnings.some(
      ({ code, message }) => code === 'fileset_filtered' && message.includes(` ${path},`),
    );
  const isGuard = (path: string) => manifest.build.skipped.some(({ dir }) => dir === posix.dirname(path));
  const explained = manifest.build.files_modified.filter(
    (path) => isFiltered(path) || (isGuard(path) && !before.has(path)),
  );
  return {
    title: `${name} ${version}`,
    address: module,
    source: source.files,
    before,
    after: built.files,
    namedFiles: new Set([...changes.map(({ file }) => file), ...explained]),
    manifest,
    dirs: patchedDirs.filter((dir) => !vendored.some(({ path }) => `${dir}/`.startsWith(`${path}/`))),
  };
}
