import { sealPackage } from '@forkless/artifact';
import { describeModule, type PackageFiles, type ParsedFiles } from '@forkless/engine';
import { readable } from '@forkless/hcl';
import { type BuildReport, type Manifest, type PackageNotes, Refusal, shown } from '@forkless/model';
import { partialWarnings } from './edit-counts';
import { fileDiff } from './file-diff';
import { manifestBodies } from './manifest/manifest-bodies';
import { failureOf, gatherOutcomes, outcomesById } from './outcomes';
import { overruledWarnings } from './overruled-warnings';
import type { BuildPlan } from './plan-build';
import { withoutSourceSecrets } from './source-secrets';
import { layOut } from './vendoring/layout';
import { mergePackages } from './vendoring/merge-packages';
import { misfitCall } from './vendoring/misfit-calls';
import { packageNotes } from './vendoring/package-notes';

export type BuildResult =
  | {
      readonly ok: true;
      readonly files: PackageFiles;
      readonly manifest: Manifest;
      /** Of all files. Unlike the report's diffs, it keeps the bytes that are not UTF-8, for `encodeSource`. */
      readonly diff: string;
      readonly report: BuildReport;
    }
  | { readonly ok: false; readonly refusal: Refusal; readonly report: BuildReport };

function unpatchedCall({ unpatched_calls: [call] }: PackageNotes, label: string): Refusal | undefined {
  if (!call) return undefined;
  return new Refusal(
    'not_allowed',
    `The Baseline refuses packages with unpatched calls. In ${label}, ${call.file} calls ${shown(call.source)}, which cannot be patched. ${call.reason} Use another module, or ask an admin to allow unpatched calls.`,
  );
}

/** The half of a build that only computes: one package out of many, its diffs and its manifests. */
export function assemblePackage(plan: BuildPlan, parsed?: ParsedFiles): BuildResult {
  const { root } = plan;
  const { policy, signer } = plan.context;
  const layout = layOut(root);
  const merged = mergePackages(layout, parsed);
  const outcomes = gatherOutcomes(policy, root, layout, merged);
  const found = packageNotes(root, layout, merged);
  const notes = {
    ...found,
    warnings: [...overruledWarnings(outcomes), ...partialWarnings(outcomes.rules), ...found.warnings],
  };
  const { inputs, outputs } = describeModule(merged.files, '.', parsed);
  const diffs = merged.changed.map(fileDiff);
  const report: BuildReport = {
    outcomes: outcomesById(outcomes),
    files: diffs.map((diff) => ({ ...diff, unified: withoutSourceSecrets(readable(diff.unified)) })),
    inputs: [...inputs],
    outputs: [...outputs],
    ...notes,
    manifest: null,
  };
  const refusal =
    failureOf(report.outcomes, root.label) ??
    misfitCall(root) ??
    (policy.refuseUnpatchedCalls ? unpatchedCall(notes, root.label) : undefined);
  if (refusal) return { ok: false, refusal, report };

  const bodies = manifestBodies(plan, merged, outcomes, notes);
  const { files, manifest } = sealPackage(merged.files, bodies.root, bodies.scoped, signer);
  const diff = diffs.map(({ unified }) => unified).join('');
  return { ok: true, files, manifest, diff, report: { ...report, manifest } };
}
