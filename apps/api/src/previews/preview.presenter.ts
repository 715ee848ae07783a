import type { BuildState } from '@forkless/builds';
import { builtInControls } from '@forkless/catalog';
import type { Preview, PreviewOutcome, PreviewResult } from '@forkless/contracts';
import { type BuildReport, type BuildSpec, moduleId } from '@forkless/model';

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
  const outcomesOf = (wanted: 'rule' | 'control'): Record<string, PreviewOutcome> =>
    Object.fromEntries(
      Object.entries(report.outcomes).flatMap(([id, { kind, ...outcome }]) => {
        const rule = policy.rules.find(({ definition }) => definition.id === id)?.definition;
        const title = (rule ?? builtInControls().get(id))?.title ?? id;
        return kind === wanted ? [[id, { ...outcome, title, caution: rule?.caution ?? null }]] : [];
      }),
    );
  return {
    module: moduleId(module),
    version,
    servable: error === null,
    error,
    outcomes: outcomesOf('rule'),
    controls: outcomesOf('control'),
    files: report.files,
    warnings: [
      ...report.warnings.map(({ message }) => message),
      ...report.unpatched_calls.map(
        ({ file, name, reason }) => `The call '${name}' in ${file} stays unpatched. ${reason}`,
      ),
    ],
  };
}
