import type { BuildState } from '@forkless/builds';
import { builtInControls } from '@forkless/catalog';
import type { Preview, PreviewOutcome, PreviewResult } from '@forkless/contracts';
import { type BuildReport, type BuildSpec, type ControlDetail, moduleId } from '@forkless/model';
import { otherVersions } from '@forkless/policy';

/** For a report from before controls had modes and fixes. */
const NO_DETAIL: ControlDetail = {
  mode: 'block',
  verdict: null,
  inputs: [],
  missing_params: [],
  params: {},
  cost: null,
  fixes: [],
};

/** A build that a rule failed has a report too, and that is a result: it shows which rule, and why. */
export function presentPreview(build: BuildState, spec: BuildSpec, report: BuildReport | undefined): Preview {
  const error = build.error?.message ?? null;
  const { id, stage } = build;
  const { version } = spec;
  if (report)
    return { id, status: 'done', stage, version, error: null, result: resultOf(spec, report, error) };
  return { id, status: error === null ? 'running' : 'failed', stage, version, error, result: null };
}

function resultOf(
  { module, version, policy }: BuildSpec,
  report: BuildReport,
  error: string | null,
): PreviewResult {
  const whyNotApplied = (id: string): string | null => {
    const entries = policy.rules.filter(({ definition }) => definition.id === id);
    const limit = otherVersions(entries, { module: moduleId(module), version });
    return limit ? `It is for ${limit}, and this is ${version}.` : null;
  };
  const outcomesOf = (wanted: 'rule' | 'control'): Record<string, PreviewOutcome> =>
    Object.fromEntries(
      Object.entries(report.outcomes).flatMap(([id, { kind, ...outcome }]) => {
        const { definition: rule, definedBy } =
          policy.rules.find(({ definition }) => definition.id === id) ?? {};
        const ownControl = policy.controls.find((control) => control.id === id)?.definition;
        const title = (rule ?? ownControl ?? builtInControls().get(id))?.title ?? id;
        const message = outcome.message ?? (outcome.outcome === 'not_applicable' ? whyNotApplied(id) : null);
        const about = { title, caution: rule?.caution ?? null, defined_by: definedBy };
        return kind === wanted ? [[id, { ...outcome, message, ...about }]] : [];
      }),
    );
  return {
    module: moduleId(module),
    version,
    servable: error === null,
    error,
    outcomes: outcomesOf('rule'),
    controls: Object.fromEntries(
      Object.entries(outcomesOf('control')).map(([id, outcome]) => [id, { ...NO_DETAIL, ...outcome }]),
    ),
    files: report.files,
    warnings: [
      ...report.warnings.map(({ message }) => message),
      ...report.unpatched_calls.map(
        ({ file, name, reason }) => `The call '${name}' in ${file} stays unpatched. ${reason}`,
      ),
    ],
    warning_codes: [
      ...report.warnings.map(({ code }) => code),
      ...report.unpatched_calls.map(() => 'unpatched_call'),
    ],
  };
}
