import { sha256, withoutManifests } from '@forkless/artifact';
import { builtInControls, builtInRules, providerSchemas } from '@forkless/catalog';
import {
  conditionSchema,
  matchesGlob,
  type PackageFiles,
  patchPackage,
  type RuleUse,
} from '@forkless/engine';
import { type Difference, isAside, plainText, ruleOf } from '@forkless/engine/unfork';
import {
  type Manifest,
  moduleId,
  newestMatching,
  type PolicyControl,
  type ResolvedPolicy,
} from '@forkless/model';
import { addressIn, parseSource, printSource } from '@forkless/module-source';
import { buildPackage, localPolicy, type NestedModules, upstreamModules } from '@forkless/pipeline';
import type { SourcePackage, Upstream } from '@forkless/upstream';
import { derive, type UnforkRequest } from './unfork';

export interface ServedFork extends Pick<UnforkRequest, 'fork' | 'allFiles' | 'leaveOut'> {
  readonly manifest: Manifest;
  readonly source: SourcePackage;
  /** Where the modules that it calls come from. */
  readonly registry: Upstream;
}

const isVendored = ({ build }: Manifest, path: string): boolean =>
  build.vendored.some((copy) => path.startsWith(`${copy.path}/`));

/** As far as the catalog has it. An organization's own rules and controls count as part of the fork. */
function policyOf(manifest: Manifest): ResolvedPolicy {
  const rules = manifest.operational_rules.flatMap(({ rule, defined_by: definedBy, params, changes }) => {
    const definition = definedBy === 'built-in' ? builtInRules().get(rule) : undefined;
    return definition && changes.some(({ file }) => !isVendored(manifest, file))
      ? { definition, params }
      : [];
  });
  const controls = manifest.controls
    .filter(
      ({ control_id: id, status }) =>
        builtInControls().has(id) && status !== 'waived' && status !== 'disabled',
    )
    .map(({ control_id: id, mode, fixes, params, exemptions = [] }): PolicyControl => ({
      id,
      leftOut: null,
      params,
      ...(mode === 'warn' && { mode }),
      ...(fixes?.length && { fix: true }),
      exemptions: exemptions.map(({ where, waiver }) => ({
        where: conditionSchema.parse(where),
        waiver: { id: waiver.id, reason: waiver.reason, expiresAt: waiver.expires_at },
      })),
    }));
  return { ...localPolicy({ rules }), controls };
}

function pinnedModules({ build }: Manifest, registry: Upstream): NestedModules {
  const modules = upstreamModules(registry);
  const { remote } = modules;
  const left = new Set(build.unpatched_calls.map(({ source }) => source));
  return {
    fetch: (source, version) => modules.fetch(source, version),
    remote: remote && {
      ...remote,
      locate: async (source, provider) =>
        left.has(printSource(parseSource(source))) ? undefined : remote.locate(source, provider),
    },
    resolve(source, constraint, allowed) {
      const served = build.vendored
        .filter(({ module }) => module === moduleId(source.address))
        .map(({ version }) => version);
      const pinned = newestMatching(served, constraint);
      return pinned ? Promise.resolve(pinned) : modules.resolve(source, constraint, allowed);
    },
  };
}

/** The package as it was served, but for what the organization's own rules and controls wrote. */
async function rebuilt(
  { manifest, source, registry, fork }: ServedFork,
  policy: ResolvedPolicy,
): Promise<PackageFiles> {
  const code = [...fork]
    .filter(([path]) => /\.(tf|tofu)/.test(path))
    .map(([, { content }]) => plainText(content));
  const link = new RegExp(`See (\\S+)/(?:${policy.controls.map(({ id }) => id).join('|')})\\b`);
  const built = await buildPackage({
    source,
    // Its surroundings lie under its address.
    module: (source.surroundings && addressIn(manifest.module.upstream_source ?? '')) ?? null,
    version: source.surroundings ? manifest.module.version : null,
    policy,
    organization: null,
    host: null,
    controlsUrl: link.exec(code.join('\n'))?.[1] ?? '',
    modules: pinnedModules(manifest, registry),
  });
  if (!built.ok) throw built.refusal;
  return withoutManifests(built.files);
}

/**
 * A module that Forkless served and someone edited, without what every download adds again: manifests, the checks and
 * fixes of controls, and vendored modules. What rules changed stays, as part of the fork.
 */
export async function withoutServedParts(
  served: ServedFork,
): Promise<{ fork: PackageFiles; unexpressed: Difference[] }> {
  const { manifest, source, allFiles, leaveOut } = served;
  const { controls, build } = manifest;
  const fork = withoutManifests(served.fork);
  const ofRules = new Set(
    manifest.operational_rules.flatMap(({ changes }) => changes.map(({ file }) => file)),
  );
  const hasOnlyRules = controls.length + build.vendored.length + build.pinned_calls.length === 0;
  if (hasOnlyRules && build.files_modified.every((path) => ofRules.has(path)))
    return { fork, unexpressed: [] };

  const policy = policyOf(manifest);
  const base = await rebuilt(served, policy);
  const own = [
    ...manifest.operational_rules.filter(({ defined_by: definedBy }) => definedBy !== 'built-in'),
    ...controls.filter(({ control_id: id }) => !builtInControls().has(id)),
  ].flatMap(({ changes }) => changes.map(({ file }) => file));
  const isUnedited = (path: string) => sha256(fork.get(path)?.content ?? '') === manifest.files[path];
  const edited = new Map([...fork].filter(([path]) => !isVendored(manifest, path)));
  // Another version of Forkless may word a check otherwise.
  for (const [path, file] of base)
    if (isVendored(manifest, path) || (isUnedited(path) && !own.includes(path))) edited.set(path, file);

  const inNested = build.vendored.flatMap(({ module, version, path: dir }) =>
    [...new Set([...fork.keys(), ...Object.keys(manifest.files)])]
      .filter((path) => path.startsWith(`${dir}/`) && !isUnedited(path) && (fork.has(path) || base.has(path)))
      .filter(
        (path) => !isAside(path.slice(dir.length + 1)) && !leaveOut?.some((glob) => matchesGlob(glob, path)),
      )
      .map((where) => ({
        where,
        why: `it belongs to ${module} ${version}, which needs a rule of its own. Make the same edit in a copy of that module`,
      })),
  );
  const { groups, unexpressed } = derive({ upstream: base, fork: edited, allFiles, leaveOut });
  const titles = groups.flatMap(({ title, edits }) => edits.map(() => title));
  const run = (files: PackageFiles, rules: readonly RuleUse[]) =>
    patchPackage({ files, rules, schemas: providerSchemas() });
  const withRules = run(withoutManifests(source.files), policy.rules).files;
  const result = run(withRules, [
    {
      definition: ruleOf(
        'edits',
        groups.flatMap(({ edits }) => edits),
      ),
    },
  ]);
  const inOurs = result.rules
    .flatMap(({ edits }) => edits.filter(({ changes }) => changes === 0))
    .map(({ edit }) => ({
      where: titles[edit - 1] ?? '',
      why: 'the edit is to code that Forkless adds to every download, which no rule can change. For a control, ask for a waiver',
    }));
  const unsound = result.rules.flatMap(({ problems }) => problems.filter(({ edit }) => !edit));
  return { fork: result.files, unexpressed: [...inNested, ...unexpressed, ...inOurs, ...unsound] };
}
