import type { Manifest } from '@forkless/model';
import { FORKLESS_VERSION } from '@forkless/settings';
import { waiversOf } from '../verify/check-policy';
import { warnsIn, withClient } from '../verify/control-summary';
import type { Inspection } from '../verify/inspect';
import type { InspectedCall } from '../verify/inspected-call';
import { callVerdict } from '../verify/verdict';

export type Evidence = ReturnType<typeof gatherEvidence>;

type Built = { call: string; manifest: Manifest; usedDirs: readonly string[] };

/** Where the call uses the control; elsewhere in the package it may have the other mode. */
function modeOf(control: Manifest['controls'][number], usedDirs: readonly string[]) {
  if (!control.applies_in.some((dir) => usedDirs.includes(dir))) return control.mode ?? 'block';
  return warnsIn(control, usedDirs) ? 'warn' : 'block';
}

/** The report as `--json` prints it. The other formats lay out the same facts. */
export function gatherEvidence(configuration: string, { calls, notChecked }: Inspection, signed: boolean) {
  const built = calls.flatMap((inspected): Built[] => {
    const { manifest, call } = inspected;
    return manifest ? [{ call: callVerdict(inspected).call, manifest, usedDirs: call.usedDirs }] : [];
  });
  const claims = (side: 'proves' | 'does_not_prove'): Manifest['scope']['proves'] => [
    ...new Map(
      built.flatMap(({ manifest }) => manifest.scope[side]).map((claim) => [claim.token, claim]),
    ).values(),
  ];
  const controls = built.flatMap(({ call, manifest, usedDirs }) =>
    manifest.controls.map((control) => ({
      call,
      ...withClient(control),
      mode: modeOf(control, usedDirs),
      // A package's other submodules carry checks too, but no plan of this configuration runs them.
      in_use: control.applies_in.some((dir) => usedDirs.includes(dir)),
    })),
  );
  return {
    generated_at: new Date().toISOString(),
    generator: { name: 'forkless', version: FORKLESS_VERSION },
    configuration,
    // A module's `status`, `verified` too, says nothing of the resources that it makes.
    about: 'The code of the installed modules. For verdicts on resources, run `forkless check`.',
    ok: calls.every(({ findings }) => findings.length === 0),
    not_checked: notChecked,
    modules: calls.map((call) => describeModule(call, signed)),
    rules: built.flatMap(({ call, manifest }) =>
      manifest.operational_rules.map((rule) => ({ call, ...rule })),
    ),
    controls,
    frameworks: byClause(built, controls),
    waivers: built.flatMap(({ call, manifest }) =>
      waiversOf(manifest).map((waiver) => ({ call, ...waiver })),
    ),
    proves: claims('proves'),
    does_not_prove: claims('does_not_prove'),
  };
}

function describeModule(inspected: InspectedCall, signed: boolean) {
  const { manifest, manifestDigest } = inspected;
  const verdict = callVerdict(inspected);
  return {
    ...verdict,
    status: verdict.status === 'verified' && !signed ? 'signature not checked' : verdict.status,
    build: manifest
      ? {
          organization: manifest.organization,
          host: manifest.host,
          upstream_source: manifest.module.upstream_source,
          upstream_digest: manifest.module.upstream_digest,
          commit: manifest.module.commit,
          snapshot_id: manifest.posture.snapshot_id,
          rules_hash: manifest.posture.rules_hash,
          manifest_sha256: manifestDigest,
          vendored: manifest.build.vendored.map(({ module, version }) => ({ module, version })),
          warnings: manifest.build.warnings,
        }
      : null,
  };
}

type Control = Manifest['controls'][number] & { call: string; in_use: boolean };

function byClause(built: readonly Built[], controls: readonly Control[]) {
  const names = new Map(built.flatMap(({ manifest }) => Object.entries(manifest.module.framework_names)));
  const ids = new Set([
    ...names.keys(),
    ...controls.flatMap((control) => Object.keys(control.clauses_by_framework)),
  ]);
  return [...ids].sort().map((id) => {
    const clausesOf = ({ clauses_by_framework: clauses }: Control): string[] =>
      new Map(Object.entries(clauses)).get(id) ?? [];
    const clauses = [...new Set(controls.flatMap(clausesOf))].sort((a, b) =>
      a.localeCompare(b, 'en', { numeric: true }),
    );
    return {
      id,
      name: names.get(id) ?? id,
      clauses: clauses.map((clause) => ({
        clause,
        controls: controls
          .filter((control) => clausesOf(control).includes(clause))
          .map(({ control_id, name, call, status, mode, in_use }) => ({
            control_id,
            name,
            call,
            status,
            mode,
            in_use,
          })),
      })),
    };
  });
}
