import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, succeeded, trivyCommand, writeFiles } from '@forkless/testing';
import { legiblePlan } from './legible-plan';
import type { PlanJson, PlannedModule } from './plan-json';
import type { PlannedExample } from './planner';

interface Misconfiguration {
  readonly ID: string;
  readonly Message: string;
  readonly CauseMetadata: {
    readonly Resource?: string;
    readonly StartLine?: number;
    readonly Occurrences?: readonly { readonly Location: { readonly StartLine: number } }[];
  };
}

export interface Finding {
  readonly check: string;
  readonly message: string;
  /** Undefined if trivy names no one resource of the plan. */
  readonly address: string | undefined;
}

const digest = (algorithm: string, text: string): string => createHash(algorithm).update(text).digest('hex');

/** Undefined if trivy cannot parse the HCL that it made of the plan. It then finds nothing, and still exits 0. */
async function scan(folder: string, planText: string): Promise<Misconfiguration[] | undefined> {
  const { program, args, options } = trivyCommand('plan.json', '--include-deprecated-checks');
  const kept = `trivy-${digest('sha256', program + planText).slice(0, 12)}.json`;
  if (!existsSync(join(folder, kept))) {
    writeFiles(options.cwd, { 'plan.json': planText });
    // Most of its time goes on compiling its checks, and on collecting the garbage of that.
    const result = await run(program, args, { ...options, env: { ...options.env, GOGC: '800' } });
    writeFiles(folder, { [kept]: JSON.stringify(succeeded(result)) });
  }
  const { stdout, stderr } = JSON.parse(readFileSync(join(folder, kept), 'utf8')) as Record<string, string>;
  if (stderr?.includes('Error parsing file')) return undefined;
  const report = JSON.parse(stdout ?? '') as { Results?: { Misconfigurations?: Misconfiguration[] }[] };
  if (!report.Results) throw new Error(`Trivy scanned nothing: ${stderr}`);
  return report.Results.flatMap((result) => result.Misconfigurations ?? []);
}

/** Trivy's name for a resource has a digest of the module's address, and no instance key. */
function namesIn(module: PlannedModule): { name: string; address: string }[] {
  const own = (module.resources ?? []).map(({ address, type, name }) => {
    const suffix = address.startsWith('module.')
      ? `_${digest('md5', address.split(`.${type}.`)[0] ?? '')}`
      : '';
    return { name: `${type}.${name}${suffix}`, address };
  });
  return [...own, ...(module.child_modules ?? []).flatMap(namesIn)];
}

function addressIn(plan: PlanJson, { CauseMetadata: cause }: Misconfiguration): string | undefined {
  const named = namesIn(plan.planned_values.root_module).filter(({ name }) => name === cause.Resource);
  return named.length === 1 ? named[0]?.address : undefined;
}

const blockLine = ({ CauseMetadata: cause }: Misconfiguration): number | undefined =>
  cause.Occurrences?.at(-1)?.Location.StartLine ?? cause.StartLine;

/** What trivy finds in the plan itself or, if it cannot read that, in a legible copy. */
export async function trivyFindings({ folder, planFile }: PlannedExample, plan: PlanJson) {
  const copy = legiblePlan(plan);
  const inPlan = await scan(folder, readFileSync(planFile, 'utf8'));
  const needsCopy = inPlan?.some((found) => !addressIn(plan, found)) ?? true;
  const inCopy = needsCopy ? await scan(folder, JSON.stringify(copy)) : [];
  if (!inCopy) throw new Error('Trivy can read neither the plan nor its legible copy.');
  // Where trivy reads both, they differ only in names. So a line of the copy tells which instance is meant.
  const byLine = new Map(inCopy.map((found) => [blockLine(found), addressIn(copy, found)]));
  const findings = (inPlan ?? inCopy).map((found): Finding => ({
    check: found.ID,
    message: found.Message,
    address: addressIn(plan, found) ?? byLine.get(blockLine(found)),
  }));
  return { findings, isOfCopy: !inPlan };
}
