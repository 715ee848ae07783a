import { contentDigest, type ManifestBody } from '@forkless/artifact';
import { resolveParams } from '@forkless/engine';
import { type Manifest, minClientOf, type PackageNotes } from '@forkless/model';
import { FORKLESS_VERSION } from '@forkless/settings';
import { editCounts } from '../edit-counts';
import type { Outcomes } from '../outcomes';
import type { BuildPlan } from '../plan-build';
import { canonicalJson, rulesHash } from '../rules-hash';
import type { MergedPackage } from '../vendoring/merge-packages';
import { claims } from './claims';
import { controlEntries } from './control-entries';
import { type ManifestScope, scopeOf, within } from './scope';
import { waiverOf } from './waiver-entry';

function ruleEntry(
  scope: ManifestScope,
  result: Outcomes['rules'][number],
): Manifest['operational_rules'][number] {
  const { definition, params, versions, ruleset, origin, definedBy, leftOut } = result.rule;
  const { changes, appliesIn } = within(scope, result);
  const here =
    changes.length > 0 ? 'enforced' : appliesIn.length > 0 ? 'already_satisfied' : 'not_applicable';
  const resolved = resolveParams(definition, params);
  return {
    rule: definition.id,
    outcome: scope.path === '.' || leftOut ? result.outcome : here,
    ruleset: ruleset && { name: ruleset.name, content_hash: ruleset.contentHash },
    origin,
    defined_by: definedBy,
    params: JSON.parse(canonicalJson(resolved.ok ? resolved.values : params)) as Record<string, unknown>,
    ...(versions !== undefined && { versions }),
    changes,
    ...(scope.path === '.' && { edits: editCounts(result.edits) }),
    waiver: waiverOf(leftOut),
  };
}

function notesWithin(scope: ManifestScope, notes: PackageNotes): PackageNotes {
  // A call inside a package that stayed in place has no path of ours, so every scope lists it.
  const hasCall = ({ file }: { file: string }) => file.includes('//') || scope.hasFile(file);
  return {
    vendored: notes.vendored.filter(({ calls }) => scope.path === '.' || calls.some(hasCall)),
    pinned_calls: notes.pinned_calls.filter(hasCall),
    unpatched_calls: notes.unpatched_calls.filter(hasCall),
    skipped: notes.skipped.filter(({ dir }) => scope.hasDir(dir)),
    warnings: notes.warnings,
  };
}

/** The root manifest, and a scoped one for each other patched directory. */
export function manifestBodies(
  { context, root }: BuildPlan,
  merged: MergedPackage,
  outcomes: Outcomes,
  notes: PackageNotes,
) {
  const { policy, organization, host, version } = context;
  const upstream = root.name;
  const module = {
    registry_source: host && upstream && `${host}/${upstream}`,
    version,
    upstream_source: upstream,
    upstream_version: version,
    upstream_digest: contentDigest(root.fetched.files),
    commit: root.fetched.commit,
    frameworks: policy.frameworks.map(({ id }) => id),
    framework_names: Object.fromEntries(policy.frameworks.map(({ id, name }) => [id, name])),
  };
  const posture = { rules_hash: rulesHash(policy), snapshot_id: policy.snapshotId, degraded: [] };

  const bodyFor = (path: string): ManifestBody => {
    const scope = scopeOf(path, merged);
    const controls = outcomes.controls.flatMap((result) => controlEntries(scope, result, policy));
    const listed = new Set(controls.map(({ control_id }) => control_id));
    return {
      schema_version: '3.4',
      scope_path: path,
      controls_scope: path === '.' ? 'package' : 'subtree',
      generated_at: root.fetched.date,
      generator: { name: 'forkless', version: FORKLESS_VERSION, manifest_version: 1 },
      organization,
      host,
      module,
      operational_rules: outcomes.rules.map((result) => ruleEntry(scope, result)),
      controls,
      build: {
        files_modified: merged.changed.map((file) => file.path).filter(scope.hasFile),
        controls_applied_count: controls.filter(({ files_modified: files }) => files.length > 0).length,
        controls_not_applicable: policy.controls.map(({ id }) => id).filter((id) => !listed.has(id)),
        min_client: minClientOf(controls),
        patched_dirs: merged.dirs.filter(scope.hasDir),
        ...notesWithin(scope, notes),
      },
      posture,
      scope: claims,
    };
  };
  // One at a time, so that the limit on their size can stop them.
  function* scoped() {
    for (const dir of merged.dirs) if (dir !== '.') yield bodyFor(dir);
  }
  return { root: bodyFor('.'), scoped: scoped() };
}
