import { packArchive } from '@forkless/artifact';
import type { RefusalCode } from '@forkless/model';
import { assemblePackage, type BuildPlan, patchOne } from '@forkless/pipeline';
import { ruleSteps } from './rule-steps';

/** What is recorded of a build that got as far as its rules. */
export interface Findings {
  /** A BuildReport as JSON. */
  readonly report: string;
  readonly outcomes: Readonly<Record<string, string>>;
  readonly filesChanged: number;
}

type Finished = { readonly findings: Findings } & (
  | { readonly archive: Uint8Array }
  | { readonly refusal: { readonly code: RefusalCode; readonly message: string } }
);

function finish(plan: BuildPlan): Finished {
  const result = assemblePackage(plan);
  const { report } = result;
  const findings = {
    report: JSON.stringify(report),
    outcomes: Object.fromEntries(Object.entries(report.outcomes).map(([id, { outcome }]) => [id, outcome])),
    filesChanged: report.files.length,
  };
  return result.ok
    ? { findings, archive: packArchive(result.files) }
    : { findings, refusal: { code: result.refusal.code, message: result.refusal.message } };
}

/** The parts of a build that compute. They run in a thread, which can be stopped. */
export const steps = { ready: (): void => undefined, patch: patchOne, finish, ...ruleSteps };
