import { packArchive, rememberHashes } from '@forkless/artifact';
import type { PackageFile } from '@forkless/engine';
import type { RefusalCode } from '@forkless/model';
import { assemblePackage, type BuildPlan, type PatchInput, patchOne } from '@forkless/pipeline';
import { KeptTrees } from './kept-trees';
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

const trees = new KeptTrees();

const patch = (input: PatchInput) => patchOne({ ...input, parsed: trees.forPatching(input.files) });

function finish({
  hashes,
  ...plan
}: BuildPlan & { readonly hashes: ReadonlyMap<PackageFile, string> }): Finished {
  rememberHashes(hashes);
  const result = assemblePackage(plan, trees.readOnly);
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
export const steps = { ready: (): void => undefined, patch, finish, ...ruleSteps };
